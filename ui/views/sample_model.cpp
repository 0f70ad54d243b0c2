#include "ui/views/sample_model.h"

#include "ui/common/severity.h"
#include "ui/common/text.h"

namespace reprowire::ui {

using views::SampleTable;

SampleModel::SampleModel(QObject* parent) : QAbstractTableModel(parent)
{
    m_nextTurn.setSingleShot(true);
    connect(&m_nextTurn, &QTimer::timeout, this, [this] {
        if (std::exchange(m_hasWaitingLines, false) && rowCount() > 0)
            Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    });
}

void SampleModel::setTable(std::shared_ptr<const SampleTable> table)
{
    const std::size_t known = m_table->places.size();
    const bool grows = known > 0 && table->columns == m_table->columns && table->places.startsWith(m_table->places);
    const bool addsRows = grows && table->places.size() > known;
    if (!grows)
        beginResetModel();
    if (addsRows)
        beginInsertRows({}, rowCount(), static_cast<int>(table->places.size()) - 1);
    m_reader.reset();
    m_lines.clear();
    m_table = std::move(table);
    if (addsRows)
        endInsertRows();
    if (grows)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    else
        endResetModel();
}

const SampleTable::Line* SampleModel::lineAt(int row) const
{
    constexpr int mostMilliseconds = 40;
    if (m_lines.contains(row))
        return m_lines[row];
    if (!m_nextTurn.isActive()) {
        m_decoding.start();
        m_nextTurn.start(0);
    }
    if (m_decoding.elapsed() > mostMilliseconds) {
        m_hasWaitingLines = true;
        return nullptr;
    }
    if (!m_reader)
        m_reader.emplace(*m_table);
    m_lines.insert(row, new SampleTable::Line(m_reader->lineAt(static_cast<std::size_t>(row))));
    return m_lines[row];
}

QVariant SampleModel::data(const QModelIndex& cell, int role) const
{
    if (!cell.isValid())
        return {};
    const auto column = static_cast<std::size_t>(cell.column());
    if (role == Qt::TextAlignmentRole)
        return headerData(cell.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::ForegroundRole)
        return {};
    const SampleTable::Line* line = lineAt(cell.row());
    if (role == Qt::ForegroundRole)
        return line && line->severity ? colorOf(toneOf(*line->severity)) : QVariant();
    if (!line)
        return role == Qt::DisplayRole ? QString("…") : QVariant();
    return role == Qt::DisplayRole ? toQt(line->cells[column].text)
                                   : plainTip(toQt(line->cells[column].exactText).left(2000));
}

QVariant SampleModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const SampleTable::Column& column = m_table->columns[static_cast<std::size_t>(section)];
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (column.isNumber ? Qt::AlignRight : Qt::AlignLeft));
    const QString title = toQt(column.title);
    if (role == Qt::ToolTipRole)
        return plainTip(title);
    // A path such as pose.pose.position.x is wider than its values, so only its last three words are shown, in two
    // lines.
    if (role == Qt::DisplayRole)
        return title.count(u'.') > 1 ? title.section(u'.', -3, -3) + ".\n" + title.section(u'.', -2) : title;
    return {};
}

} // namespace reprowire::ui
