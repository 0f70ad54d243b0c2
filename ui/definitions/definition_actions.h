#pragma once

#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace reprowire::ui {

class DefinitionFiles;
class DefinitionsPanel;
class Document;
class MessageTable;
class RequirementsPanel;

/// The actions that load definitions, and that open and save workspaces.
class DefinitionActions final : public QObject {
    Q_OBJECT
public:
    DefinitionActions(Document& document, MessageTable& table, RequirementsPanel& requirements, QMainWindow& window);

    DefinitionFiles& files() const { return *m_files; }
    DefinitionsPanel& panel() const { return *m_panel; }
    QAction* showing() const;
    void showPanel();
    QAction* describing() const { return m_describe; }
    void addToFileMenu(QMenu& menu);

    /// Returns false if the file holds neither definitions nor a workspace.
    bool open(const QString& path);
    void saveWorkspace(const QString& path);

Q_SIGNALS:
    void failed(const QString& message);
    void remarked(const QString& text);

private:
    void openWorkspace(const QString& path);
    void announce();
    void describeSelected();

    Document& m_document;
    MessageTable& m_table;
    RequirementsPanel& m_requirements;
    QMainWindow& m_window;
    DefinitionFiles* m_files;
    DefinitionsPanel* m_panel;
    QDockWidget* m_dock;
    QAction* m_describe;
    /// The files that were restored at start-up. The user has already been told what they skip.
    QStringList m_restored;
};

} // namespace reprowire::ui
