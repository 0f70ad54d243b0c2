#pragma once

#include "core/compose/scenario.h"
#include "core/index/loaded_definitions.h"
#include "core/index/snapshot.h"
#include "ui/common/waiting.h"
#include "ui/compose/recovery.h"

class QAction;
class QMenu;
class QToolBar;

namespace reprowire::ui {

class StepMenu;

/// The actions that add messages to the scenario, and that open and save scenario files.
class ScenarioActions final : public QObject {
    Q_OBJECT
public:
    ScenarioActions(Composition& composition, QWidget* window);

    void addTo(QMenu& menu);
    void addTo(QToolBar& bar);
    /// Ctrl+O and Ctrl+S open and save the scenario only while the Compose page is shown.
    void takeShortcuts(bool own);

    void open(const QString& path);
    /// The New Step menu then offers the messages of these definitions.
    void setLoadedDefinitions(index::LoadedDefinitionsPtr loadedDefinitions);
    /// A message goes through a peer of the scenario, if one suits it.
    void add(const QString& title, const compose::Scenario& scenario);
    /// Replaces the open scenario. Returns false if the user keeps it.
    bool start(const compose::Scenario& scenario);
    /// Adds captured rows, with links that point at loopback.
    void take(const index::Snapshot& snapshot, std::vector<index::RowId> rows);
    /// Makes a new scenario of captured rows, with addresses that the user chooses.
    void replay(const index::Snapshot& snapshot, std::vector<index::RowId> rows);
    /// Asks the user to save unsaved work. Returns false if the scenario must stay open.
    bool mayDiscard();
    Recovery& recovery() { return m_recovery; }
    StepMenu& stepMenu() { return *m_stepMenu; }

    /// Tells the editors to apply the text that the user is typing. Returns false if one refuses it.
    std::function<bool()> finishTyping;

Q_SIGNALS:
    /// The scenario has new content, so the window should show the Compose page.
    void pageRequested();
    void failed(const QString& message);
    void remarked(const QString& message);

private:
    std::optional<compose::Scenario> extracted(index::Snapshot snapshot, std::vector<index::RowId> rows);
    /// Runs the work behind a progress dialog. If the work fails, this reports the cause and returns false.
    bool await(const QString& text, const Work& work);
    void paste();
    void useDefinition();
    void addServer();
    void useMessageFormat(const compose::MessageFormat& messageFormat);
    bool save(bool askName);
    void writeCapture();

    Composition& m_composition;
    QWidget* m_window;
    Recovery m_recovery;
    index::LoadedDefinitionsPtr m_loadedDefinitions;
    StepMenu* m_stepMenu;
    QAction* m_paste;
    QAction* m_open;
    QAction* m_save;
    QList<QAction*> m_others;
};

} // namespace reprowire::ui
