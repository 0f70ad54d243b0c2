#pragma once

#include "core/session/listing.h"
#include "ui/common/uniform_table.h"

namespace reprowire::ui {

class Document;
class MessageModel;

/// The table of messages. It keeps its current row equal to the document's selected row.
class MessageTable final : public UniformTable {
    Q_OBJECT
public:
    /// Added columns are remembered under `settingsKey`.
    explicit MessageTable(Document& document, QString settingsKey = "table/fields");
    ~MessageTable() override;

    MessageModel& messages() const { return *m_model; }
    /// The selected rows, in the order in which they are shown.
    session::Rows selectedRows() const;
    std::size_t selectedRowCount() const;
    void addColumn(const QString& fieldName);
    /// The names of the fields that were added as columns.
    QStringList fieldColumns() const;
    void setFieldColumns(const QStringList& names);
    /// Sets the text that the table shows while there are no frames.
    void setEmptyText(const QString& text) { m_emptyText = text; }

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void focusInEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void setUpHeaders();
    bool isInView(const QModelIndex& cell) const;
    void showSelection();
    void followQuery();
    void showNewRows();
    void fitColumns();
    void showHeaderMenu(const QPoint& position);
    QString placeholder() const;

    Document& m_document;
    MessageModel* m_model;
    QString m_settingsKey;
    QString m_emptyText;
    bool m_followsNewRows = true;
    /// True once the user has shown or hidden a column.
    bool m_columnsChosen = false;
    /// How many rows there were when the column widths were last fitted.
    int m_fitted = 0;
    std::size_t m_fittedParticipants = 0;
    /// The query has changed, and its rows are not all listed yet.
    bool m_isNarrowed = false;
};

} // namespace reprowire::ui
