#pragma once

#include "core/transmit/peer_set.h"

namespace reprowire::transmit {

class Watch;

/// Carries out the steps of a run that are no plain `send`. One thread uses it, and its calls wait only for a full
/// socket, up to 100 ms.
class StepRunner final : public compose::RunSteps {
public:
    /// Tries each step with no socket, so that a mistake shows before anything is sent.
    static Result<> dryRun(const compose::Scenario& scenario, const std::string& interface,
                           std::size_t* failedStep = nullptr);

    /// Expectations set the scenario's variables.
    StepRunner(compose::Scenario& scenario, TrafficLog& trafficLog, const std::string& interface,
               PeerSet::ReceiveCallback onReceive);
    /// Its peers say goodbye, and nothing is sent after that.
    ~StepRunner() override;

    Result<> begin(const compose::Step& step);
    /// Of that step; absent while it goes on.
    Result<std::optional<peers::Outcome>> poll();
    /// Comes before each step, but not before its repeats.
    void noteStart(const compose::Step& step);
    /// For a `send` through a peer.
    Result<> send(const compose::Step& step, ByteView message);

    void watch(std::vector<Channel::Watch>& watches) const { m_sockets->watch(watches); }
    /// Gives the peers what has come, and lets them do what is due.
    Result<> serve();
    /// When `serve` or `poll` has more to do, on the steady clock.
    Nanoseconds due() const { return m_due; }

private:
    /// For the dry run, which has no sockets.
    StepRunner(compose::Scenario& scenario, const std::string& interface);

    void startServer(const peers::Settings& settings) override;
    void startClient(const peers::Settings& settings) override;
    void startParticipant(const peers::Settings& settings) override;
    void wait(const peers::Settings& settings) override;
    void await(const peers::Settings& settings) override;
    void expect(const peers::Settings& settings) override;
    void repeat(const peers::Settings& settings) override;

    compose::Scenario& m_scenario;
    /// Null in the dry run.
    std::unique_ptr<PeerSockets> m_sockets;
    /// Null if nothing is expected.
    std::unique_ptr<Watch> m_watch;
    PeerSet m_peers;
    std::function<std::optional<peers::Outcome>()> m_pending;
    Nanoseconds m_due = 0;
};

} // namespace reprowire::transmit
