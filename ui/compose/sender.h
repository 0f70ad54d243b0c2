#pragma once

#include "core/transmit/transmitter.h"
#include "ui/document/document.h"

namespace reprowire::ui {

/// Connects the window to the transmitter. It polls the status, and holds the traffic as a capture of its own.
class Sender final : public QObject {
    Q_OBJECT
public:
    Sender();

    Document& traffic() { return m_traffic; }
    const transmit::Transmitter::RunStatus& status() const { return m_status; }
    transmit::TrafficLog::PacketCounts counts() const { return m_trafficLog->counts(); }

    /// The outcome in the last run. It is absent if the step has been edited or moved since, or is still running.
    std::optional<compose::Outcome> outcomeOf(const compose::Scenario& scenario, std::size_t step) const;

    /// The results of the last run, as JUnit XML.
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
    transmit::Transmitter::RunStatus m_status;
    compose::Scenario m_lastScenario;
    bool m_hasActions = false;
    QTimer m_timer;
    bool m_following = false;
    std::size_t m_warningCount = 0;
};

} // namespace reprowire::ui
