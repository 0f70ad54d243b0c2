#pragma once

#include "core/session/listing.h"

#include <QTableView>

namespace reprowire::ui {

class Document;
class MessageModel;

/// Shows the rows, and keeps its current one and the document's selection the same.
class MessageTable final : public QTableView {
    Q_OBJECT
public:
    /// Added columns are remembered under `settingsKey`.
    explicit MessageTable(Document& document, QString settingsKey = "table/fields");
    ~MessageTable() override;

    MessageModel& messages() const { return *m_model; }
    /// In the order shown.
    session::Rows selectedRows() const;
    void addColumn(const QString& fieldName);
    /// The names of the fields that were added as columns.
    QStringList fieldColumns() const;
    void setFieldColumns(const QStringList& names);
    /// Shown while there are no frames.
    void setEmptyText(const QString& text) { m_emptyText = text; }

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    /// Qt would decode every row in search of the typed letters.
    void keyboardSearch(const QString& /*typed*/) override {}

private:
    void setUpHeaders();
    void showSelection();
    void showNewRows();
    void fitColumns();
    void showHeaderMenu(const QPoint& position);
    QString placeholder() const;

    Document& m_document;
    MessageModel* m_model;
    QString m_settingsKey;
    QString m_emptyText;
    bool m_wasAtEnd = true;
    /// The user has shown or hidden a column.
    bool m_columnsChosen = false;
    /// The number of rows that the columns were last fitted to.
    int m_fitted = 0;
};

} // namespace reprowire::ui
