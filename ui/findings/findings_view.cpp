#include "ui/findings/findings_view.h"

#include "core/report/deliveries.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/findings/findings_model.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>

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
    setFixedHeight(0);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setMinimumSectionSize(0);
    horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(fontMetrics().height() + 6);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, &FindingsView::fitVisibleRows,
            Qt::QueuedConnection);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &FindingsView::fitVisibleRows);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& cell) {
        if (cell.column() == 0 && !m_model->findings()[static_cast<std::size_t>(cell.row())].isFolded())
            setUnfolded(cell.row(), !m_model->isUnfolded(cell.row()));
    });
    connect(&document, &Document::analysed, this, &FindingsView::refresh);
    connect(&document, &Document::systemSelectionChanged, this, &FindingsView::showSystemSelection);
}

QString FindingsView::title() const
{
    const analysis::AnalysisResult::Counts& counts = m_document.analysisResult()->counts;
    const QString established = toQt(report::deliveriesSummary(*m_document.analysisResult()));
    if (!m_document.analysisResult()->findings.empty())
        return tr("Findings: %1. %2").arg(toQt(report::tally(*m_document.analysisResult())), established);
    if (!m_document.analysisFailure().isEmpty())
        return m_document.analysisFailure();
    if (counts.rtpsMessages + counts.someIpMessages == 0)
        return tr("Findings");
    if (m_document.isBusy())
        return tr("No findings so far. %1").arg(established);
    return (m_document.status().whole ? tr("No findings. %1")
                                      : tr("No findings in the part of the capture that was read. %1"))
        .arg(established);
}

void FindingsView::offerOnPartialView(QAction* action)
{
    m_remedy = action;
    placeButtons();
}

void FindingsView::placeButtons()
{
    int width = 0;
    for (int row = 0; m_remedy && row < m_model->rowCount(); ++row) {
        const QModelIndex cell = m_model->index(row, FindingsModel::buttonColumn);
        if (m_model->findings()[static_cast<std::size_t>(row)].rule->id != "capture.partial_view") {
            setIndexWidget(cell, nullptr);
            continue;
        }
        if (!indexWidget(cell)) {
            auto* button = new QToolButton;
            button->setObjectName("remedy");
            button->setDefaultAction(m_remedy);
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            button->setIconSize(iconSize());
            setIndexWidget(cell, button);
        }
        width = indexWidget(cell)->sizeHint().width();
    }
    setColumnWidth(FindingsModel::buttonColumn, width);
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
    else if (currentIndex().isValid() && (event->key() == Qt::Key_Right || event->key() == Qt::Key_Left))
        setUnfolded(currentIndex().row(), event->key() == Qt::Key_Right);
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
    // With no findings, the title of the panel says all there is to say.
    const bool isEmpty = m_model->rowCount() == 0;
    setMinimumHeight(isEmpty ? 0 : 2 * fontMetrics().height());
    setMaximumHeight(isEmpty ? 0 : QWIDGETSIZE_MAX);
    int widest = 0;
    std::set<std::pair<const analysis::FindingRule*, bool>> measured;
    for (const analysis::Finding& finding : m_model->findings()) {
        if (measured.emplace(finding.rule, finding.isFolded()).second)
            widest = std::max(widest, fontMetrics().horizontalAdvance(toQt(finding.title() + " ▸")));
    }
    setColumnWidth(0, widest + iconSize().width() + 24);
    hideFoldedRows();
    placeButtons();
    showSystemSelection();
    verticalScrollBar()->setValue(scrolled);
    fitVisibleRows();
    viewport()->update();
}

void FindingsView::showSystemSelection()
{
    const QScopedValueRollback updating(m_updating, true);
    const analysis::Finding* finding = m_document.analysisResult()->finding(m_document.systemSelection().finding);
    if (!finding)
        return clearSelection();
    const auto row = static_cast<int>(finding - m_document.analysisResult()->findings.data());
    if (m_model->isHidden(row))
        setUnfolded(row, true);
    selectRow(row);
}

void FindingsView::setUnfolded(int row, bool unfolded)
{
    m_model->setUnfolded(row, unfolded);
    hideFoldedRows();
    // A selected row that is hidden would be unfolded again by the next analysis.
    int shown = currentIndex().row();
    while (shown > 0 && m_model->isHidden(shown))
        --shown;
    if (shown != currentIndex().row())
        selectRow(shown);
    fitVisibleRows();
}

void FindingsView::hideFoldedRows()
{
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (isRowHidden(row) != m_model->isHidden(row))
            setRowHidden(row, m_model->isHidden(row));
    }
}

void FindingsView::fitVisibleRows()
{
    for (int row = std::max(rowAt(0), 0); row < m_model->rowCount() && rowViewportPosition(row) < viewport()->height();
         ++row) {
        if (!isRowHidden(row))
            resizeRowToContents(row);
    }
}

} // namespace reprowire::ui
