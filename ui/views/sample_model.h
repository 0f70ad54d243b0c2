#pragma once

#include "core/views/sample_table.h"

#include <QAbstractTableModel>
#include <QCache>
#include <QElapsedTimer>
#include <QTimer>

namespace reprowire::ui {

/// One line for each sample. A line is decoded only when the view asks for it.
class SampleModel final : public QAbstractTableModel {
    Q_OBJECT
public:
    explicit SampleModel(QObject* parent);

    /// The model is reset unless the table only has more samples than before.
    void setTable(std::shared_ptr<const views::SampleTable> table);
    const views::SampleTable& table() const { return *m_table; }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table->places.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table->columns.size());
    }
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// It is null if the line must wait, because large samples have used up the time for this turn of the event loop.
    const views::SampleTable::Line* lineAt(int row) const;

    std::shared_ptr<const views::SampleTable> m_table = std::make_shared<views::SampleTable>();
    mutable std::optional<views::SampleTable::Reader> m_reader;
    mutable QCache<int, views::SampleTable::Line> m_lines{512};
    mutable QElapsedTimer m_decoding;
    mutable bool m_hasWaitingLines = false;
    mutable QTimer m_nextTurn;
};

} // namespace reprowire::ui
