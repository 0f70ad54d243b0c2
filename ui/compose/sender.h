#pragma once

#include "core/transmit/transmitter.h"
#include "ui/document/document.h"

namespace reprowire::ui {

/// The window's side of the transmitter. It polls, and holds the traffic as a capture of its own.
class Sender final : public QObject {
    Q_OBJECT
public:
    Sender();

    Document& traffic() { return m_traffic; }
    const transmit::Transmitter::Status& status() const { return m_status; }
    transmit::TrafficLog::Counts counts() const { return m_trafficLog->counts(); }

    /// Of the last run, if that had this very step there. A step that is under way has none.
    std::optional<compose::Outcome> outcomeOf(const compose::Scenario& scenario, std::size_t step) const;

    /// Of the last run.
    std::string junit(const QString& name) const;

    void start(compose::Scenario scenario);
    void stop();
    void closeLinks();
    void clearTraffic();

Q_SIGNALS:
    void advanced();
    void failed(const QString& message);

private:
    void poll();

    std::shared_ptr<transmit::TrafficLog> m_trafficLog = std::make_shared<transmit::TrafficLog>();
    Document m_traffic;
    transmit::Transmitter m_transmitter{m_trafficLog};
    transmit::Transmitter::Status m_status;
    compose::Scenario m_ran;
    bool m_staged = false;
    QTimer m_timer;
    bool m_following = false;
};

} // namespace reprowire::ui
