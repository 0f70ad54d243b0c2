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

/// Brings messages into the composition, and takes it to and from files.
class ScenarioActions final : public QObject {
    Q_OBJECT
public:
    ScenarioActions(Composition& composition, QWidget* window);

    void addTo(QMenu& menu);
    void addTo(QToolBar& bar);
    /// Ctrl+O and Ctrl+S mean the scenario only while its page is shown.
    void takeShortcuts(bool own);

    void open(const QString& path);
    /// Offers the messages that it defines.
    void setLoadedDefinitions(index::LoadedDefinitionsPtr loadedDefinitions);
    void add(const QString& title, const compose::Scenario& scenario);
    /// In place of the open scenario.
    void start(const compose::Scenario& scenario);
    /// Adds captured rows, with links that point at loopback.
    void take(const index::Snapshot& snapshot, std::vector<index::RowId> rows);
    /// Makes a new scenario of captured rows, with addresses that the user chooses.
    void replay(const index::Snapshot& snapshot, std::vector<index::RowId> rows);
    /// Asks if there is unsaved work.
    bool mayDiscard();
    Recovery& recovery() { return m_recovery; }
    StepMenu& stepMenu() { return *m_stepMenu; }

Q_SIGNALS:
    /// There is something new to look at.
    void pageRequested();
    /// What is being typed is to be taken now.
    void typingEnds();
    void failed(const QString& message);
    void remarked(const QString& message);

private:
    std::optional<compose::Scenario> extracted(index::Snapshot snapshot, std::vector<index::RowId> rows);
    /// False, after saying why, if the work fails.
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
