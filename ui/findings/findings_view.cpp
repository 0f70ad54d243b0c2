#include "ui/findings/findings_view.h"

#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/findings/findings_model.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace reprowire::ui {

FindingsView::FindingsView(Document& document) : m_document(document), m_model(new FindingsModel(this))
{
    setAccessibleName(tr("Findings"));
    setModel(m_model);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setFrameShape(NoFrame);
    setIconSize({14, 14});
    setMinimumHeight(2 * fontMetrics().height());
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(fontMetrics().height() + 6);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, &FindingsView::fitVisibleRows,
            Qt::QueuedConnection);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &FindingsView::fitVisibleRows);
    connect(&document, &Document::analysed, this, &FindingsView::refresh);
    connect(&document, &Document::systemSelectionChanged, this, &FindingsView::showSystemSelection);
}

void FindingsView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0)
        return;
    const analysis::AnalysisResult::Counts& counts = m_document.analysisResult()->counts;
    QString text = tr("Nothing wrong was found.");
    if (!m_document.analysisFailure().isEmpty())
        text = m_document.analysisFailure();
    else if (counts.rtpsMessages + counts.someIpMessages == 0)
        text = tr("Problems in the traffic are listed here.");
    else if (m_document.isBusy())
        text = tr("Nothing wrong so far.");
    else if (!m_document.status().whole)
        text = tr("Nothing wrong was found in the part of the capture that was read.");
    paintPlaceholder(viewport(), text);
}

void FindingsView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitVisibleRows();
}

void FindingsView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        QGuiApplication::clipboard()->setText(currentIndex().siblingAtColumn(1).data().toString());
    else
        QTableView::keyPressEvent(event);
}

void FindingsView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (m_updating || selected.isEmpty())
        return;
    const analysis::Finding& finding = m_model->findings()[static_cast<std::size_t>(selected.front().top())];
    session::SystemSelection selection = session::SystemSelection::on(finding);
    if (!finding.evidence.rows.empty())
        m_document.select(finding.evidence.rows.front());
    m_document.setSystemSelection(std::move(selection));
}

void FindingsView::refresh()
{
    const int scrolled = verticalScrollBar()->value();
    const QScopedValueRollback updating(m_updating, true);
    m_model->setAnalysisResult(m_document.analysisResult());
    int widest = 0;
    std::set<const analysis::FindingRule*> measured;
    for (const analysis::Finding& finding : m_model->findings()) {
        if (measured.insert(finding.rule).second)
            widest = std::max(widest, fontMetrics().horizontalAdvance(translatedText(finding.rule->title)));
    }
    setColumnWidth(0, widest + iconSize().width() + 24);
    showSystemSelection();
    verticalScrollBar()->setValue(scrolled);
    fitVisibleRows();
    viewport()->update();
}

void FindingsView::showSystemSelection()
{
    const QScopedValueRollback updating(m_updating, true);
    const analysis::Finding* finding = m_document.analysisResult()->finding(m_document.systemSelection().finding);
    if (finding)
        selectRow(static_cast<int>(finding - m_document.analysisResult()->findings.data()));
    else
        clearSelection();
}

void FindingsView::fitVisibleRows()
{
    for (int row = std::max(rowAt(0), 0); row < m_model->rowCount() && rowViewportPosition(row) < viewport()->height();
         ++row)
        resizeRowToContents(row);
}

} // namespace reprowire::ui
