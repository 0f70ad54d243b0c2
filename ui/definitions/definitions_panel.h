#pragma once

#include "core/index/loaded_definitions.h"

#include <QWidget>

#include <functional>

class QTreeWidget;
class QTreeWidgetItem;

namespace reprowire::ui {

class DefinitionFiles;
class Document;

/// Lists what is loaded, and what was skipped or is in conflict.
class DefinitionsPanel final : public QWidget {
    Q_OBJECT
public:
    DefinitionsPanel(DefinitionFiles& files, const Document& document);

    void browse();
    /// Shows what has changed since those older definitions.
    void compareWith(const QStringList& older);

Q_SIGNALS:
    void composeRequested(someip::ServiceDefinitions::Entry entry, someip::MessageType type);
    void sampleRequested(std::shared_ptr<const rtps::SampleType> type);
    void failed(const QString& message);

private:
    using Fill = std::function<void(QTreeWidgetItem*)>;

    void list();
    /// It is filled when first opened, since a project has very many.
    QTreeWidgetItem* addFolder(QTreeWidgetItem* parent, const QString& text, const QString& place, Fill fill);
    void addService(QTreeWidgetItem* parent, const types::Service& service);
    /// It opens to its members. `sample` is null unless DDS samples can have it.
    void addType(QTreeWidgetItem* parent, const QString& text, const QString& place, const types::Type& type,
                 std::shared_ptr<const rtps::SampleType> sample = {});
    void listDescribed(rtps::SampleTypes described);
    void listFiles();
    void showMenu(QPoint position);
    QStringList askFiles(const QString& title);

    DefinitionFiles& m_files;
    QTreeWidget* m_tree;
    /// The items refer to it.
    index::LoadedDefinitionsPtr m_listed;
    rtps::SampleTypes m_described;
    std::map<const QTreeWidgetItem*, Fill> m_unfilled;
    std::map<const QTreeWidgetItem*, std::shared_ptr<const rtps::SampleType>> m_samples;
    std::map<const QTreeWidgetItem*, someip::ServiceDefinitions::Entry> m_operations;
};

} // namespace reprowire::ui
