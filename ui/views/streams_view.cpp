#include "ui/views/streams_view.h"

#include "core/util/text.h"
#include "ui/common/disposal.h"
#include "ui/common/eliding.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/views/line_table.h"
#include "ui/views/stream_model.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolBar>

namespace reprowire::ui {

using views::StreamTable;

namespace {

/// Draws a bar under the bytes, so that the large streams are seen at a glance.
class BarDelegate final : public ElidingDelegate {
public:
    explicit BarDelegate(QObject* parent) : ElidingDelegate(Content::Values, parent) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        ElidingDelegate::paint(painter, option, index);
        if (const QVariant share = index.data(StreamModel::barRole); share.isValid()) {
            QRectF bar = option.rect.adjusted(2, 2, -2, -2);
            bar.setLeft(bar.right() - bar.width() * share.toDouble());
            QColor color = colorOf(Tone::Accent);
            color.setAlpha(60);
            painter->fillRect(bar, color);
        }
    }
};

} // namespace

StreamsView::StreamsView(Document& document, const MessageModel& messages)
    : CaptureView(document, messages, false),
      m_grouping(new QComboBox),
      m_model(new StreamModel(this)),
      m_table(new LineTable(tr("Streams"), m_model)),
      m_names(new ElidingDelegate(ElidingDelegate::Content::Names, this)),
      m_receivers(summaryLabel("receivers"))
{
    m_grouping->setAccessibleName(tr("Lines of the table"));
    m_grouping->addItems({tr("By stream"), tr("By sender")});
    tools().addWidget(m_grouping);
    tools().addAction(icon("save"), tr("Export…"), this, &StreamsView::exportTable);
    m_table->setItemDelegate(new BarDelegate(this));
    m_table->setItemDelegateForColumn(0, m_names);
    m_table->setSortingEnabled(true);
    m_table->horizontalHeader()->setSectionsMovable(true);
    auto* content = new QWidget;
    stack(content, {m_table, m_receivers});
    content->setFocusProxy(m_table);
    setContent(content);

    connect(m_grouping, &QComboBox::currentIndexChanged, this, &StreamsView::outdate);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &StreamsView::takeSelection);
    connect(m_table->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &StreamsView::showSystemSelection,
            Qt::QueuedConnection);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &StreamsView::showReceivers);
    connect(m_table, &QTableView::activated, this, &StreamsView::valuesRequested);
    connect(&document, &Document::systemSelectionChanged, this, &StreamsView::showSystemSelection);
}

const StreamTable::Line* StreamsView::currentLine() const
{
    const QModelIndex current = m_table->currentIndex();
    return current.isValid() ? &m_model->lineAt(current.row()) : nullptr;
}

CaptureView::Work StreamsView::prepareWork()
{
    if (!m_usage)
        m_usage = std::make_shared<session::MeasuredUsage>(query());
    return [this, usage = m_usage, snapshot = document().snapshot(), analysisResult = document().analysisResult(),
            isLive = document().isLive(),
            grouping = static_cast<StreamTable::Grouping>(m_grouping->currentIndex())](CancelToken& token) -> Show {
        usage->extend(snapshot, token);
        auto table = std::make_shared<StreamTable>(
            StreamTable::of(usage->measurement(*analysisResult, snapshot, isLive), grouping, token.cancelled));
        return [this, table] { showTable(std::move(*table)); };
    };
}

void StreamsView::forget(bool clearsContent)
{
    dispose(std::move(m_usage));
    if (clearsContent)
        showTable({});
}

void StreamsView::showTable(StreamTable table)
{
    const QScopedValueRollback updating(m_isUpdating, true);
    const bool isNew = table.columns != m_model->table().columns || m_model->rowCount() == 0;
    const int scrolled = m_table->verticalScrollBar()->value();
    m_model->setTable(std::move(table));
    if (isNew) {
        const bool keepsOrder = m_model->positionOf(m_model->sortColumn()) >= 0;
        m_table->sortByColumn(m_model->positionOf(keepsOrder ? m_model->sortColumn() : StreamTable::Column::WireBytes),
                              keepsOrder ? m_model->sortOrder() : Qt::DescendingOrder);
    }
    const bool isBySender = m_model->positionOf(StreamTable::Column::Stream) < 0;
    m_table->setItemDelegateForColumn(1, isBySender ? nullptr : m_names);
    m_table->fitColumns(isNew, [&](int position) {
        const StreamTable::Column column = m_model->table().columns[static_cast<std::size_t>(position)];
        if (column == StreamTable::Column::From)
            return isBySender ? 40 : 24;
        return isBySender ? 90 : 30;
    });
    m_table->verticalScrollBar()->setValue(scrolled);
    m_table->setEmptyText(query().filter.isBlank() && !query().period
                              ? tr("Topics, events and methods appear here when their messages arrive.")
                              : tr("No message passes the filter."));
    setStatus(m_model->rowCount() == 0
                  ? QString()
                  : tr("%1 on the wire in all").arg(toQt(views::bytesText(m_model->table().wireBytes))));
    m_isUpdating = false;
    showSystemSelection();
    showReceivers();
}

/// A sender has more receivers and streams than its cells can show.
void StreamsView::showReceivers()
{
    const bool isShown = m_model->rowCount() > 0 && m_model->positionOf(StreamTable::Column::Streams) >= 0;
    m_receivers->setVisible(isShown);
    if (!isShown)
        return;
    const QItemSelection selection = m_table->selectionModel()->selection();
    const StreamTable::Line& line = m_model->lineAt(selection.isEmpty() ? 0 : selection.front().top());
    const auto cell = [&](StreamTable::Column column) { return toQt(line[column].text); };
    using enum StreamTable::Column;
    m_receivers->setText(
        tr("%1 sends %2.\nTo: %3\nStreams: %4").arg(cell(From), cell(WireBytes), cell(To), cell(Streams)));
}

void StreamsView::showSystemSelection()
{
    if (m_isUpdating)
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    const analysis::AnalysisResult& analysisResult = *document().analysisResult();
    const std::vector<const analysis::SystemNode*> selected = document().systemSelection().nodesIn(analysisResult);
    const auto isSelected = [&](const StreamTable::Line& line) {
        if (line.nodeKey.empty())
            return selected.empty() && m_chosen.contains(line.key);
        const analysis::SystemNode* node = selected.empty() ? nullptr : analysisResult.find(line.nodeKey);
        while (node && node != analysisResult.nodes.data() && std::ranges::count(selected, node) == 0)
            node = &analysisResult.nodes[node->parent];
        return node && node != analysisResult.nodes.data();
    };
    QItemSelection selection;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const int first = row;
        while (row < m_model->rowCount() && isSelected(m_model->lineAt(row)))
            ++row;
        if (row > first)
            selection.select(m_model->index(first, 0), m_model->index(row - 1, m_model->columnCount() - 1));
    }
    m_table->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void StreamsView::takeSelection()
{
    if (m_isUpdating)
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    std::set<std::string> keys;
    m_chosen.clear();
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            m_chosen.insert(m_model->lineAt(row).key);
            keys.insert(m_model->lineAt(row).nodeKey);
        }
    }
    keys.erase("");
    document().setSystemSelection({{keys.begin(), keys.end()}});
}

void StreamsView::exportTable()
{
    if (checkIsComplete())
        Q_EMIT exportRequested({tr("Export the Streams"),
                                "-streams.csv",
                                {tr("CSV table (*.csv)"), tr("Text (*.txt)")},
                                [table = m_model->table()](const QString& suffix, CancelToken&) {
                                    return suffix == "txt" ? table.text() : table.csv();
                                }});
}

} // namespace reprowire::ui
