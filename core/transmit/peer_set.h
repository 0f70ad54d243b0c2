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

    /// Takes a step that starts a peer, or is for one. Gives that peer, unless it has left.
    const peers::Peer* perform(const compose::Step& step, const peers::Settings& settings);
    void send(const std::string& name, const compose::Draft& message);
    /// Does what is due, and says when more will be.
    Nanoseconds tick();
    void leave();

private:
    class PeerHost;

    PeerHost& start(const compose::Step& step, const peers::Settings& settings);
    PeerHost& roleFor(const compose::Step& step, const peers::Settings& settings);
    net::IpAddress addressFor(const peers::Settings& settings, const std::string& interface,
                              compose::Action::Peers kind) const;

    const compose::Scenario& m_scenario;
    PeerSockets* m_sockets;
    std::string m_interface;
    ReceiveCallback m_onReceive;
    std::map<net::IpAddress, peers::DiscoverySessions> m_sessions;
    std::vector<std::unique_ptr<PeerHost>> m_hosts;
};

} // namespace reprowire::transmit
