#pragma once

#include "core/session/listing.h"
#include "core/views/directory.h"
#include "ui/common/style.h"

#include <QAbstractTableModel>
#include <QCache>
#include <QTimer>

namespace reprowire::ui {

class Document;

/// The rows that pass the query. A cell is decoded only when the view asks for it.
class MessageModel final : public QAbstractTableModel {
    Q_OBJECT
public:
    MessageModel(const Document& document, QObject* parent);

    const session::Query& query() const { return m_listing.query(); }
    void setQuery(session::Query query);
    /// The progress of filtering or sorting, or nothing if neither is running.
    std::optional<double> progress() const { return m_listing.progress(); }
    /// A sentence that says why rows may be missing. Empty if the filter has tested every row.
    QString whyIncomplete() const;
    /// Empty if the rows are in the order that was asked for.
    QString whyUnsorted() const;

    const session::RowList& rowList() const { return m_rows; }
    /// This copies every row, so a job should get `rowList` instead.
    session::Rows rows() const { return m_rows.toVector(); }
    index::RowId rowAt(int position) const { return m_rows.at(static_cast<std::size_t>(position)); }
    /// The position of the row in the table. If the row is not shown, this gives the next later row that is, or -1.
    int positionFrom(index::RowId row) const;

    const std::vector<session::TableColumn>& columns() const { return m_columns; }
    /// Adds a column before the Summary column, and returns its position.
    int addFieldColumn(const wire::FieldNamePtr& field);
    void removeFieldColumn(int column);

    /// Shows addresses and ports in From and To, also where a node or a service has a name.
    void setShowsAddresses(bool shows);

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
    }
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

Q_SIGNALS:
    void progressed();
    void queryChanged();

private:
    void restart();
    void repaint();
    void poll();
    void apply(session::Listing::Update update);
    void renameCells();
    std::string textOf(index::RowReader& reader, index::RowId row, const session::TableColumn& column) const;
    const QStringList& cellsOf(index::RowId row) const;
    QVariant decoration(index::RowId row) const;
    QVariant background(index::RowId row) const;
    /// The colour of a row that is malformed or is evidence of a finding. Other rows have none.
    std::optional<Tone> toneAt(index::RowId row) const;
    QString tip(index::RowId row, int column) const;

    const Document& m_document;
    session::Listing m_listing;
    session::RowList m_rows;
    std::vector<session::TableColumn> m_columns = session::standardColumns();
    mutable std::optional<index::RowReader> m_reader;
    bool m_showsAddresses = false;
    /// The directory refers to this result, which may be older than the document's.
    mutable std::shared_ptr<const analysis::AnalysisResult> m_named;
    mutable std::optional<views::Directory> m_directory;
    mutable QCache<index::RowId, QStringList> m_cells{1024};
    QTimer m_timer;
};

} // namespace reprowire::ui
