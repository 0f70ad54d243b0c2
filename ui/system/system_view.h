#pragma once

#include <QSet>
#include <QTreeView>

class QSortFilterProxyModel;

namespace reprowire::ui {

class Document;
class SystemModel;

/// Who talks to whom. Its selection is the document's focus.
class SystemView final : public QTreeView {
    Q_OBJECT
public:
    explicit SystemView(Document& document);

    /// Keeps the items that have the text, with those above and below them.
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
    /// What the user has opened or closed, by key.
    QHash<QByteArray, bool> m_expanded;
    bool m_updating = false;
};

} // namespace reprowire::ui
