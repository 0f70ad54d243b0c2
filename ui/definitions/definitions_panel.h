#pragma once

#include "core/someip/catalog.h"

#include <QWidget>

#include <functional>

class QTreeWidget;
class QTreeWidgetItem;

namespace reprowire::ui {

class DefinitionFiles;

/// Lists what is loaded, and what was skipped or is in conflict.
class DefinitionsPanel final : public QWidget {
    Q_OBJECT
public:
    explicit DefinitionsPanel(DefinitionFiles& files);

    void browse();
    /// Shows what has changed since those older definitions.
    void compareWith(const QStringList& older);

Q_SIGNALS:
    void composeRequested(someip::Catalog::Entry entry, someip::MessageType type);
    void failed(const QString& message);

private:
    using Fill = std::function<void(QTreeWidgetItem*)>;

    void list();
    /// It is filled when first opened, since a project has very many.
    QTreeWidgetItem* addFolder(QTreeWidgetItem* parent, const QString& text, const QString& place, Fill fill);
    void addService(QTreeWidgetItem* parent, const types::Service& service);
    void showMenu(QPoint position);
    QStringList askFiles(const QString& title);

    DefinitionFiles& m_files;
    QTreeWidget* m_tree;
    /// The items refer to it.
    someip::CatalogPtr m_listed;
    std::map<const QTreeWidgetItem*, Fill> m_unfilled;
    std::map<const QTreeWidgetItem*, someip::Catalog::Entry> m_operations;
};

} // namespace reprowire::ui
