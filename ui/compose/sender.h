#pragma once

#include "core/testing/test_run.h"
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
    /// The traffic of earlier runs stays, unless the caller clears it.
    void startTests(testing::TestRun run);
    /// Null unless the latest run was one of tests. The status then only says whether they are still running.
    const testing::TestRun* testRun() const { return m_testRun ? &*m_testRun : nullptr; }
    const compose::Scenario& lastScenario() const { return m_lastScenario; }
    void stop();
    void closeLinks();
    void clearTraffic();

    bool isBridging() const { return m_status.running && m_status.bridge; }
    /// Adds a `fault` or a `cut` step to the running bridge.
    Result<> addBridgeFault(std::string_view action, yaml::Item settings);
    /// `id` is that of `BridgeStatus::Fault`.
    void switchBridgeFault(std::size_t id, bool isOn);
    /// The bridge of the last run with the faults that are switched on. It is empty if that run had no bridge.
    compose::Scenario bridgeWithFaults() const;

Q_SIGNALS:
    void advanced();
    void bridgeStarted();
    void trafficCleared();
    void failed(const QString& message);

private:
    void poll();
    transmit::Transmitter::RunStatus advanceTests(testing::TestRun& run);

    std::shared_ptr<transmit::TrafficLog> m_trafficLog = std::make_shared<transmit::TrafficLog>();
    Document m_traffic;
    transmit::Transmitter m_transmitter{m_trafficLog};
    transmit::Transmitter::RunStatus m_status{.began = false};
    compose::Scenario m_lastScenario;
    std::optional<testing::TestRun> m_testRun;
    /// The switches as the user has set them. The status follows these only while the bridge runs.
    std::map<std::size_t, bool> m_faultSwitches;
    bool m_hasActions = false;
    QTimer m_timer;
    bool m_following = false;
    std::size_t m_warningCount = 0;
};

} // namespace reprowire::ui
