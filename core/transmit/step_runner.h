#pragma once

#include "core/transmit/peer_set.h"

namespace reprowire::transmit {

class Bridge;
class ExpectationChecker;
class RunTraffic;

/// Runs every step of a scenario except a `send` through a link. One thread uses it. Its calls block only while a
/// socket is full, for at most 1 s. No call throws.
class StepRunner final : public compose::RunSteps {
public:
    /// Tries each step without sockets, so that a mistake is found before anything is sent.
    static Result<> dryRun(const compose::Scenario& scenario, const std::string& interface,
                           std::size_t* failedStep = nullptr);

    /// `expect` steps set the scenario's variables.
    StepRunner(compose::Scenario& scenario, TrafficLog& trafficLog, const std::string& interface,
               ReceiveCallback onReceive);
    ~StepRunner() override;

    /// Call this before each step, including a `send` through a link, but not before the step's repetitions.
    void enterStep(std::size_t step);
    /// Begins a step that is not a `send`.
    Result<> begin(std::size_t step);
    /// Begins a `send` through a peer. `isLast` says whether this is the step's last repetition.
    Result<> beginSend(std::size_t step, ByteView message, bool isLast);
    /// The outcome of the step that was begun last. It is absent while that step is still running.
    Result<std::optional<compose::Outcome>> poll();

    void addPollRequests(std::vector<PollRequest>& requests) const;
    /// Gives the peers and the bridge what has arrived, and lets them do the work that is due.
    Result<> serve();
    /// When `serve` or `poll` has more to do, on the steady clock.
    Nanoseconds due() const { return m_due; }
    /// The other end of a peer's TCP connection for which bytes are still queued, if there is one.
    std::optional<net::Endpoint> slowReceiver() const { return m_sockets->slowReceiver(); }

    std::string refusalText() const { return m_peers.refusalText(); }

    /// Lets the peers say goodbye. If the run is complete, each fault that has not fired then counts as missed.
    Result<> finish(bool isComplete);
    void forEachFaultRecord(const std::function<void(std::size_t step, const peers::FaultRecord&)>& visit) const;
    /// Null until a `bridge` step has run.
    Bridge* bridge() const { return m_bridge.get(); }

private:
    /// For the dry run, which has no sockets.
    StepRunner(compose::Scenario& scenario, const std::string& interface);

    void startServer(const peers::Settings& settings) override;
    void startClient(const peers::Settings& settings) override;
    void startParticipant(const peers::Settings& settings) override;
    void startBridge(const peers::Settings& settings) override;
    void cut(const peers::Settings& settings) override;
    void wait(const peers::Settings& settings) override;
    void await(const peers::Settings& settings) override;
    void expect(const peers::Settings& settings) override;
    void checkRequirements(const peers::Settings& settings) override;
    void startTest(const peers::Settings& settings) override;
    void repeat(const peers::Settings& settings) override;

    /// Throws a `StepError` if the scenario has no traffic that a step could read.
    void requireTraffic() const;
    bool isDevice(const net::IpAddress& sender) const;
    /// Whether a step that can apply to a peer or to the bridge means the bridge.
    bool meansBridge(const peers::Settings& settings) const;

    compose::Scenario& m_scenario;
    /// Null in the dry run.
    TrafficLog* m_trafficLog = nullptr;
    /// Null in the dry run.
    std::unique_ptr<PeerSockets> m_sockets;
    /// These two are null in the dry run, and if no step reads the traffic.
    std::unique_ptr<RunTraffic> m_traffic;
    std::unique_ptr<ExpectationChecker> m_expectations;
    PeerSet m_peers;
    std::unique_ptr<Bridge> m_bridge;
    /// No peer has been started after the bridge.
    bool m_isBridgeLatest = false;
    /// The index of the step that was begun last.
    std::size_t m_step = 0;
    /// Returns the outcome of the step that is running. A handler that needs time replaces it.
    std::function<std::optional<compose::Outcome>()> m_poll;
    /// The setting `or_skip` of that step.
    std::string m_skipReason;
    Nanoseconds m_due = 0;
    /// The messages of the present `send` through a peer, and those that had no receiver.
    u64 m_sends = 0;
    u64 m_sendsWithoutReceiver = 0;
};

} // namespace reprowire::transmit
