#pragma once

#include "ui/compose/composition.h"
#include "ui/compose/sender.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;
class QStackedWidget;

namespace reprowire::ui {

class Banner;
class MessageForm;
class TrafficPanel;

/// Lays out the parts that edit a scenario, and sends it.
class ComposePage final : public QWidget {
    Q_OBJECT
public:
    /// The document's capture supplies values to offer.
    explicit ComposePage(const Document& document);
    ~ComposePage() override;

    Composition& composition() { return m_composition; }
    Sender& sender() { return m_sender; }
    TrafficPanel& trafficPanel() { return *m_traffic; }
    /// Takes what is being typed. False if that was refused.
    bool finishTyping();

Q_SIGNALS:
    /// For the selected row of the traffic.
    void composeRequested();

private:
    QWidget* makeSendRow();
    /// The current step alone, at once.
    compose::Scenario currentAlone() const;
    void send(bool all);
    void display();
    /// For a step that has no link.
    void displayStaged();
    void showProblems(const std::string& unsendable);
    void showStatus();

    Composition m_composition;
    Sender m_sender;
    Banner* m_banner;
    MessageForm* m_form = nullptr;
    TrafficPanel* m_traffic = nullptr;
    QListWidget* m_problems;
    QPushButton* m_send = nullptr;
    QPushButton* m_sendAll = nullptr;
    QPushButton* m_stop = nullptr;
    QLabel* m_route;
    QLabel* m_progress;
    QStackedWidget* m_editors;
    bool m_refused = false;
    bool m_sendingAll = false;
};

} // namespace reprowire::ui
