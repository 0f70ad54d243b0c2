#pragma once

#include "core/peers/faults.h"
#include "core/peers/peer.h"
#include "core/transmit/peer_sockets.h"

namespace reprowire::transmit {

/// The peers of one run, each with its faults and its place on the network. What is wrong throws a `peers::StepError`.
class PeerSet {
public:
    /// Hears what the peers receive, as one line of JSON each.
    using ReceiveCallback = std::function<void(const std::string&)>;

    /// With no sockets nothing is sent, which serves to check a scenario. A non-empty `interface` replaces that of
    /// every peer.
    PeerSet(const compose::Scenario& scenario, PeerSockets* sockets, std::string interface, ReceiveCallback onReceive);
    ~PeerSet();

    void start(compose::PeerKind kind, const peers::Settings& settings);
    /// Runs a step of a peer or of its host. Returns that peer, or null if the step made it leave.
    const peers::Peer* perform(const peers::Settings& settings);
    /// The peer that an `await` step means.
    const peers::Peer& awaited(const peers::Settings& settings);
    void send(const std::string& name, const compose::Draft& message);
    /// Does what is due, and says when more will be.
    Nanoseconds tick();
    void leave();

private:
    class PeerHost;

    PeerHost& hostFor(const peers::Settings& settings);
    net::IpAddress addressFor(const peers::Settings& settings, const std::string& interface,
                              compose::PeerKind kind) const;

    const compose::Scenario& m_scenario;
    PeerSockets* m_sockets;
    std::string m_interface;
    ReceiveCallback m_onReceive;
    std::map<net::IpAddress, peers::DiscoverySessions> m_sessions;
    std::vector<std::unique_ptr<PeerHost>> m_hosts;
};

} // namespace reprowire::transmit
