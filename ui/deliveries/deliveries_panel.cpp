#include "ui/deliveries/deliveries_panel.h"

#include "core/report/deliveries.h"
#include "core/report/frames.h"
#include "core/util/text.h"
#include "ui/common/severity.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"

#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QTableWidget>
#include <QVBoxLayout>

namespace reprowire::ui {

namespace {

/// Leaves room between rows that have several lines.
class PaddedDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(8, 8);
    }
};

/// The failed deliveries come first, so none of them is cut off in practice.
constexpr std::size_t mostListed = 1000;

QIcon markOf(analysis::Verdict verdict)
{
    return verdict == analysis::Verdict::Unknown ? icon("unknown", Tone::Muted) : iconOf(toneOf(verdict));
}

} // namespace

DeliveriesPanel::DeliveriesPanel(Document& document)
    : m_document(document),
      m_summary(summaryLabel("deliveriesSummary")),
      m_list(new QListWidget),
      m_steps(new QTableWidget(0, 2))
{
    m_list->setAccessibleName(tr("Deliveries"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setWordWrap(true);
    m_list->setItemDelegate(new PaddedDelegate(this));
    m_list->setIconSize({14, 14});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_steps->setAccessibleName(tr("Steps of the delivery"));
    m_steps->setFrameShape(QFrame::NoFrame);
    m_steps->setIconSize({14, 14});
    m_steps->setShowGrid(false);
    m_steps->setItemDelegate(new PaddedDelegate(this));
    m_steps->setAlternatingRowColors(true);
    m_steps->setTabKeyNavigation(false);
    m_steps->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_steps->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_steps->setSelectionMode(QAbstractItemView::SingleSelection);
    m_steps->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_steps->horizontalHeader()->hide();
    m_steps->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_steps->horizontalHeader()->setStretchLastSection(true);
    m_steps->verticalHeader()->hide();
    m_steps->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);

    auto* splitter = new QSplitter;
    splitter->addWidget(m_list);
    splitter->addWidget(m_steps);
    splitter->setSizes({250, 750});
    stack(this, {m_summary, splitter})->setStretchFactor(splitter, 1);

    connect(m_list, &QListWidget::currentRowChanged, this, &DeliveriesPanel::showSteps);
    connect(m_steps, &QTableWidget::itemSelectionChanged, this, &DeliveriesPanel::showEvidence);
    connect(&document, &Document::analysed, this, &DeliveriesPanel::refresh);
    connect(&document, &Document::systemSelectionChanged, this, &DeliveriesPanel::refresh);
}

void DeliveriesPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

const analysis::Delivery* DeliveriesPanel::chosen() const
{
    const auto row = static_cast<std::size_t>(m_list->currentRow());
    return row < m_deliveries.size() ? m_deliveries[row] : nullptr;
}

void DeliveriesPanel::refresh()
{
    const session::SystemSelection& selection = m_document.systemSelection();
    if (!isVisible() || m_updating)
        return;
    if (m_analysisResult == m_document.analysisResult() && m_nodeKeys == selection.nodeKeys)
        return showSteps();
    const bool keepsPlace = std::exchange(m_nodeKeys, selection.nodeKeys) == selection.nodeKeys;
    const std::string chosenKey = keepsPlace && chosen() ? chosen()->key() : "";
    const int scrolled = keepsPlace ? m_list->verticalScrollBar()->value() : 0;
    m_analysisResult = m_document.analysisResult();
    const std::vector<analysis::FindingSubject> subjects = selection.subjectsIn(*m_analysisResult);
    m_deliveries = m_analysisResult->deliveriesAbout(subjects);

    QString summary = toQt(m_nodeKeys.empty() ? report::deliveriesSummary(*m_analysisResult)
                                              : report::deliveriesSummary(m_deliveries));
    if (!m_nodeKeys.empty() && m_analysisResult->omittedDeliveriesAbout(subjects) > 0)
        summary += ' ' + tr("The list may be incomplete, because the capture has too many deliveries.");
    else if (m_deliveries.empty() && !m_nodeKeys.empty())
        summary = tr("Nobody in the capture wants this: it has no reader, subscriber, call or Find.");
    if (m_deliveries.size() > mostListed)
        summary += ' ' + tr("The first %L1 are listed. Select a topic or a service to see others.").arg(mostListed);
    m_summary->setText(summary);
    m_deliveries.resize(std::min(m_deliveries.size(), mostListed));
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (const analysis::Delivery* delivery : m_deliveries) {
            auto* item = new QListWidgetItem(markOf(delivery->verdict()),
                                             toQt(delivery->title(m_analysisResult->names())), m_list);
            item->setToolTip(plainTip(translatedText(verdictName(delivery->verdict()))));
            if (m_list->count() == 1 || (!chosenKey.empty() && delivery->key() == chosenKey))
                m_list->setCurrentItem(item);
        }
    }
    m_list->verticalScrollBar()->setValue(scrolled);
    showSteps();
}

void DeliveriesPanel::showSteps()
{
    const QScopedValueRollback updating(m_updating, true);
    const analysis::Delivery* delivery = chosen();
    const session::SystemSelection& selection = m_document.systemSelection();
    m_steps->setRowCount(delivery ? static_cast<int>(delivery->steps.size()) : 0);
    m_steps->clearSelection();
    for (int row = 0; delivery && row < m_steps->rowCount(); ++row) {
        const analysis::DeliveryStep& step = delivery->steps[static_cast<std::size_t>(row)];
        auto* title = new QTableWidgetItem(markOf(step.state), toQt(stepTitle(step.step)));
        auto* text = new QTableWidgetItem(toQt(m_analysisResult->textOf(*delivery, step)));
        title->setToolTip(plainTip(translatedText(verdictName(step.state))));
        text->setToolTip(plainTip(toQt(report::framesText(m_analysisResult->rowsOf(step), m_document.snapshot()))));
        if (step.state == analysis::Verdict::Failed)
            title->setForeground(colorOf(Tone::Error));
        else
            text->setForeground(colorOf(Tone::Muted));
        m_steps->setItem(row, 0, title);
        m_steps->setItem(row, 1, text);
        if (selection.step == step.step && selection.delivery == delivery->key())
            m_steps->selectRow(row);
    }
}

void DeliveriesPanel::showEvidence()
{
    const analysis::Delivery* delivery = chosen();
    if (m_updating || !delivery || m_steps->selectedItems().isEmpty())
        return;
    const QScopedValueRollback updating(m_updating, true);
    const analysis::DeliveryStep& step =
        delivery->steps[static_cast<std::size_t>(m_steps->selectedItems().front()->row())];
    const session::Rows& rows = m_analysisResult->rowsOf(step);
    session::SystemSelection selection{.nodeKeys = m_nodeKeys, .finding = step.findingKey};
    if (!rows.empty()) {
        selection.onlyEvidence = true;
        selection.delivery = delivery->key();
        selection.step = step.step;
        m_document.select(rows.front());
    }
    m_document.setSystemSelection(std::move(selection));
}

} // namespace reprowire::ui
