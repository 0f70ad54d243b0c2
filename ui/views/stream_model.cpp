#include "ui/views/stream_model.h"

#include "ui/common/severity.h"
#include "ui/common/text.h"

#include <numeric>

namespace reprowire::ui {

using views::StreamTable;

namespace {

std::optional<Tone> toneOfLine(const StreamTable::Line& line)
{
    if (line.hasStopped)
        return Tone::Error;
    return line.severity > analysis::Severity::Info ? std::optional(toneOf(*line.severity)) : std::nullopt;
}

QString explanationOf(StreamTable::Column column)
{
    switch (column) {
    case StreamTable::Column::WireBytes:
        return StreamModel::tr("Whole frames, with all headers, copies, repairs and acknowledgements.");
    case StreamTable::Column::Rate:
    case StreamTable::Column::WireRate:
        return StreamModel::tr("In a live capture, this is measured over the last three seconds.");
    case StreamTable::Column::Lost:
        return StreamModel::tr("Samples or events that never arrived, and calls without an answer.");
    case StreamTable::Column::Cycle:
    case StreamTable::Column::ResponseTime: return StreamModel::tr("The median.");
    case StreamTable::Column::Count: return StreamModel::tr("Samples, events or calls. Copies are not counted.");
    default: return {};
    }
}

} // namespace

void StreamModel::setTable(StreamTable table)
{
    const bool keepsShape = table.columns == m_table.columns && table.lines.size() == m_table.lines.size();
    if (!keepsShape)
        beginResetModel();
    m_table = std::move(table);
    sortLines();
    if (keepsShape)
        announceCells();
    else
        endResetModel();
}

int StreamModel::positionOf(StreamTable::Column column) const
{
    const auto found = std::ranges::find(m_table.columns, column);
    return found == m_table.columns.end() ? -1 : static_cast<int>(found - m_table.columns.begin());
}

QVariant StreamModel::data(const QModelIndex& cell, int role) const
{
    if (!cell.isValid())
        return {};
    const StreamTable::Line& line = lineAt(cell.row());
    const StreamTable::Column column = m_table.columns.at(static_cast<std::size_t>(cell.column()));
    const std::optional<Tone> tone = toneOfLine(line);
    switch (role) {
    // The spaces keep a number apart from the text in the next column.
    case Qt::DisplayRole: return toQt(line[column].text) + (StreamTable::isNumeric(column) ? "  " : "");
    case Qt::ToolTipRole:
        return plainTip(column == StreamTable::Column::WireBytes ? tr("%1% of all").arg(100 * line.share, 0, 'f', 1)
                                                                 : toQt(line[column].text));
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (StreamTable::isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::DecorationRole: return tone && cell.column() == 0 ? iconOf(*tone) : QVariant();
    case Qt::BackgroundRole: return tone ? tintOf(*tone) : QVariant();
    case Qt::ForegroundRole: return line.hasStopped ? colorOf(Tone::Error) : QVariant();
    case barRole:
        return column == StreamTable::Column::WireBytes ? line.share / std::max(m_table.lines.front().share, 1e-9)
                                                        : QVariant();
    default: return {};
    }
}

QVariant StreamModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const StreamTable::Column column = m_table.columns[static_cast<std::size_t>(section)];
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (StreamTable::isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft));
    if (role == Qt::ToolTipRole)
        return explanationOf(column);
    return role == Qt::DisplayRole ? translatedText(StreamTable::titleOf(column)) : QVariant();
}

void StreamModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= columnCount())
        return;
    m_sortColumn = m_table.columns[static_cast<std::size_t>(column)];
    m_sortOrder = order;
    sortLines();
    announceCells();
}

void StreamModel::sortLines()
{
    m_order.resize(m_table.lines.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::stable_sort(m_order, [this](std::size_t left, std::size_t right) {
        const StreamTable::Cell& first = m_table.lines[m_sortOrder == Qt::AscendingOrder ? left : right][m_sortColumn];
        const StreamTable::Cell& other = m_table.lines[m_sortOrder == Qt::AscendingOrder ? right : left][m_sortColumn];
        return std::tie(first.number, first.text) < std::tie(other.number, other.text);
    });
}

void StreamModel::announceCells()
{
    if (!m_order.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

} // namespace reprowire::ui
