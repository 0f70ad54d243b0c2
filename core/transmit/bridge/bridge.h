#pragma once

#include "core/transmit/bridge/bridge_faults.h"
#include "core/transmit/bridge/bridge_status.h"
#include "core/transmit/bridge/loop_detector.h"
#include "core/transmit/ethernet_port.h"
#include "core/transmit/traffic_log.h"

namespace reprowire::transmit {

/// Forwards every frame between two interfaces, through its faults, and counts what it loses. It forwards only within
/// `serve`, so the faults of the steps that follow at once see the first frame. Every failure throws a `StepError`.
class Bridge {
public:
    /// Without a traffic log it opens no interface, which serves the dry run.
    Bridge(std::size_t step, const compose::Scenario& scenario, TrafficLog* trafficLog);
    Bridge(const Bridge&) = delete;

    std::size_t step() const { return m_step; }
    const std::string& name() const { return m_name; }

    /// Carries out the `fault` or `cut` step with that index.
    void addFault(std::size_t step);
    /// Adds such a step while the run goes on. A mistake in it shows in the status, and does not end the run.
    void addLiveFault(std::shared_ptr<const compose::Step> step);
    /// `id` is that of `BridgeStatus::Fault`.
    void switchFault(std::size_t id, bool isOn);
    void clearFaults();

    void addPollRequests(std::vector<platform::PollRequest>& requests) const;
    /// Forwards what has arrived and what is due. Returns the time at which more will be due.
    Nanoseconds serve();
    /// Ends the forwarding, and waits until the counts are final. If the run is complete, each fault that has not fired
    /// then counts as missed.
    void finish(bool isComplete);

    BridgeStatus status() const;
    /// Visits the faults that are steps of the scenario.
    void forEachFaultRecord(const std::function<void(std::size_t step, const peers::FaultRecord&)>& visit) const;

private:
    struct Fault {
        std::shared_ptr<const compose::Step> step;
        peers::FaultRecord record;
    };
    /// The frames that have arrived on one side.
    struct Counts {
        u64 forwarded = 0;
        u64 tooLarge = 0;
        std::size_t largest = 0;
    };

    void startFault(Fault& fault);
    void receive(const BridgeSide& from, ByteView frame);
    void forward(const BridgeSide& from, ByteView frame, std::string_view faults);
    void logAffected(const BridgeSide& from, ByteView frame, std::string_view faults);
    void logDrops();
    void forwardBacklog();
    /// Adds a clause for each way in which frames from that side were lost, and returns their number.
    u64 describeLosses(const BridgeSide& from, std::vector<std::string>& clauses) const;
    EthernetPort& exitOf(const BridgeSide& from) const { return *m_ports[1 - from.index]; }

    const std::size_t m_step;
    const compose::Scenario& m_scenario;
    TrafficLog* m_trafficLog;
    std::string m_name;
    bool m_allowsLoss = false;
    std::array<BridgeSide, 2> m_sides;
    /// Null in the dry run.
    std::array<std::unique_ptr<EthernetPort>, 2> m_ports;
    std::array<Counts, 2> m_counts;
    u64 m_loggedDrops = 0;
    /// By their ids.
    std::map<std::size_t, Fault> m_addedFaults;
    BridgeFaults m_faults;
    LoopDetector m_loopDetector;
    bool m_hasLoop = false;
    bool m_hasEnded = false;
};

/// The names in the setting `between` of a `bridge` step. A wrong value throws a `StepError`.
std::array<std::string, 2> bridgedInterfacesOf(const compose::StepSettings& settings);

} // namespace reprowire::transmit
