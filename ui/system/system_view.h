#pragma once

#include <QHash>
#include <QTreeView>

class QSortFilterProxyModel;

namespace reprowire::ui {

class Document;
class SystemModel;

/// Shows who talks to whom. Its selection is the document's system selection.
class SystemView final : public QTreeView {
    Q_OBJECT
public:
    explicit SystemView(Document& document);

    /// Shows only the nodes that contain the text, with their ancestors and descendants.
    void search(const QString& text);

Q_SIGNALS:
    void namingRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void refresh();
    void restoreExpansion(const QModelIndex& parent);
    void showSystemSelection(bool scroll);

    Document& m_document;
    SystemModel* m_model;
    QSortFilterProxyModel* m_found;
    /// The keys of the nodes that the user has expanded or collapsed.
    QHash<QByteArray, bool> m_expanded;
    bool m_updating = false;
};

} // namespace reprowire::ui
