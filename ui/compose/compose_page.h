#pragma once

#include "ui/compose/composition.h"
#include "ui/compose/sender.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;
class QSplitter;
class QStackedWidget;
class QTabWidget;

namespace reprowire::ui {

class Banner;
class MessageForm;
class TestList;
class TrafficPanel;

/// The Compose page. It lays out the widgets that edit a scenario, and sends the scenario.
class ComposePage final : public QWidget {
    Q_OBJECT
public:
    /// The editors suggest values from the document's capture.
    explicit ComposePage(const Document& document);
    ~ComposePage() override;

    Composition& composition() { return m_composition; }
    Sender& sender() { return m_sender; }
    TrafficPanel& trafficPanel() { return *m_traffic; }
    /// Shows the values that arrive, with room to read them.
    void showValues();
    /// Applies the text that the user is typing. Returns false if the text is invalid.
    bool finishTyping();
    void runTests();

Q_SIGNALS:
    /// A smaller scenario fails at the same check. Its note says what had to stay.
    void shrunk(const compose::Scenario& scenario);
    /// The user wants to edit the selected row of the traffic table.
    void composeRequested();

private:
    QWidget* makeSendRow();
    /// A scenario that holds only the current step, with no pause before it.
    compose::Scenario currentAlone() const;
    void send(bool all);
    /// The scenario or the test whose last run failed at a check. Null if there is none.
    const compose::Scenario* failedScenario() const;
    void shrink();
    void display();
    void displayLists();
    /// For a step that has no link, shows the peers' interfaces or the mistake that a dry run finds.
    void displayPeerInterfaces();
    void showProblems(const std::string& unsendable);
    void showStatus();
    bool wasEditedSinceRun() const;

    Composition m_composition;
    Sender m_sender;
    Banner* m_banner;
    MessageForm* m_form = nullptr;
    QSplitter* m_halves = nullptr;
    TrafficPanel* m_traffic = nullptr;
    QListWidget* m_problems;
    QPushButton* m_send = nullptr;
    QPushButton* m_sendAll = nullptr;
    QPushButton* m_stop = nullptr;
    QPushButton* m_shrink = nullptr;
    TestList* m_tests = nullptr;
    QTabWidget* m_lists = nullptr;
    QSplitter* m_editing = nullptr;
    QLabel* m_route;
    QLabel* m_progress;
    QStackedWidget* m_editors;
    bool m_refused = false;
    bool m_sendingAll = false;
};

} // namespace reprowire::ui
