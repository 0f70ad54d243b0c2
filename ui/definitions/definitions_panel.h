#pragma once

#include "core/index/loaded_definitions.h"

#include <QWidget>

#include <functional>

class QTreeWidget;
class QTreeWidgetItem;

namespace reprowire::ui {

class DefinitionFiles;
class Document;

/// Lists the loaded definitions, and those that were skipped or that conflict.
class DefinitionsPanel final : public QWidget {
    Q_OBJECT
public:
    DefinitionsPanel(DefinitionFiles& files, const Document& document);

    void browse();
    void browseFolder();
    /// Shows what has changed since the definitions in the `older` files.
    void compareWith(const QStringList& older);

Q_SIGNALS:
    void composeRequested(someip::ServiceDefinitions::OperationMatch entry, someip::MessageType type);
    void sampleRequested(std::shared_ptr<const rtps::SampleType> type);
    void failed(const QString& message);

private:
    using Fill = std::function<void(QTreeWidgetItem*)>;

    void list();
    /// Adds a folder that is filled when it is first opened, because a project can have very many definitions.
    QTreeWidgetItem* addFolder(QTreeWidgetItem* parent, const QString& text, const QString& place, Fill fill);
    void addService(QTreeWidgetItem* parent, const types::Service& service);
    /// Adds a type, with its members as children. `sample` is null unless it is the type of a DDS sample.
    void addType(QTreeWidgetItem* parent, const QString& text, const QString& place, const types::Type& type,
                 std::shared_ptr<const rtps::SampleType> sample = {});
    void listDescribed(rtps::SampleTypes described);
    void listFiles();
    void showMenu(QPoint position);
    QStringList askFiles(const QString& title);

    DefinitionFiles& m_files;
    QTreeWidget* m_tree;
    /// The tree's items point into these definitions, so the panel keeps them alive.
    index::LoadedDefinitionsPtr m_listed;
    rtps::SampleTypes m_described;
    std::map<const QTreeWidgetItem*, Fill> m_unfilled;
    std::map<const QTreeWidgetItem*, std::shared_ptr<const rtps::SampleType>> m_samples;
    std::map<const QTreeWidgetItem*, someip::ServiceDefinitions::OperationMatch> m_operations;
};

} // namespace reprowire::ui
