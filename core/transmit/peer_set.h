#pragma once

#include "core/transmit/peer_host.h"

namespace reprowire::transmit {

/// The peers of one run. It finds the peer that a step means. Every failure throws a `StepError`.
class PeerSet {
public:
    /// Without sockets nothing is sent, which serves the dry run. If `interface` is not empty, it replaces the
    /// interface of every peer.
    PeerSet(const compose::Scenario& scenario, PeerSockets* sockets, std::string interface, ReceiveCallback onReceive);

    /// Returns a function that gives the step's outcome once the peer is running. Call it until then.
    [[nodiscard]] std::function<std::optional<compose::Outcome>()> start(compose::PeerKind kind,
                                                                         const peers::Settings& settings);
    /// Runs a step of a peer or of its host. Returns that peer, or null if the step made it leave.
    const peers::Peer* perform(std::size_t step, const peers::Settings& settings);
    /// The peer that an `await` step means.
    const peers::Peer& awaited(const peers::Settings& settings);
    /// Returns false if the peer had nobody to send the message to.
    bool sendAs(const std::string& name, const compose::Draft& message);
    /// Does the work that is due, and returns the time at which more will be due.
    Nanoseconds tick();
    /// The first `PeerHost::refusalText` that is not empty.
    std::string refusalText() const;
    /// The `Peer::partnerAddresses` of all peers.
    std::set<net::IpAddress> partnerAddresses() const;
    void sayGoodbye();
    /// After this, each fault that has not fired counts as missed.
    void endFaults();
    /// By the index of the step.
    const std::map<std::size_t, peers::FaultRecord>& faultRecords() const { return m_environment.faultRecords; }

private:
    PeerHost* hostNamed(const std::string& name) const;
    /// The latest host that supports the step, or the one that the step names.
    PeerHost& hostFor(const peers::Settings& settings) const;
    PeerAddress addressFor(const peers::Settings& settings, compose::PeerKind kind) const;
    void checkOwnHost(const std::string& interface, const HostSettings& host) const;
    net::IpAddress loopbackAddressFor(compose::PeerKind kind) const;

    PeerEnvironment m_environment;
    std::string m_interface;
    std::vector<std::unique_ptr<PeerHost>> m_hosts;
};

} // namespace reprowire::transmit
