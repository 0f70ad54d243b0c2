#pragma once

#include "core/views/stream_table.h"

#include <QAbstractTableModel>

namespace reprowire::ui {

class StreamModel final : public QAbstractTableModel {
    Q_OBJECT
public:
    /// For the cell of the wire bytes: the line's part of the largest line's bytes.
    static constexpr int barRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// The model is reset only if the number of lines or the columns have changed.
    void setTable(views::StreamTable table);
    const views::StreamTable& table() const { return m_table; }
    const views::StreamTable::Line& lineAt(int row) const
    {
        return m_table.lines.at(m_order.at(static_cast<std::size_t>(row)));
    }
    /// It is -1 if the table has no such column.
    int positionOf(views::StreamTable::Column column) const;
    views::StreamTable::Column sortColumn() const { return m_sortColumn; }
    Qt::SortOrder sortOrder() const { return m_sortOrder; }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_order.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
    }
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void sortLines();
    void announceCells();

    views::StreamTable m_table;
    std::vector<std::size_t> m_order;
    views::StreamTable::Column m_sortColumn = views::StreamTable::Column::WireBytes;
    Qt::SortOrder m_sortOrder = Qt::DescendingOrder;
};

} // namespace reprowire::ui
