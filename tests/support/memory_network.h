#pragma once

#include "core/peers/peer.h"

#include <QString>
#include <nlohmann/json.hpp>

#include <list>
#include <random>
#include <set>

namespace reprowire::test {

/// Runs simulated peers with no sockets and a virtual clock. The same seed always gives the same run.
class MemoryNetwork {
public:
    /// These faults apply to UDP. A TCP stream arrives whole and in order, but in pieces of random size.
    struct Conditions {
        u32 lossPercent = 0;
        u32 duplicatePercent = 0;
        /// Each datagram takes a random extra time up to this long, so later datagrams can overtake it.
        Nanoseconds jitter = 0;
    };
    struct Packet {
        net::Flow flow;
        Bytes bytes;
    };
    using MakePeer = std::unique_ptr<peers::Peer> (*)(const peers::PeerContext&, const peers::Settings&);

    /// One peer at an address of its own.
    class Host final : public peers::Network {
    public:
        Host(MemoryNetwork& network, const net::IpAddress& address) : m_network(network), m_address(address) {}

        /// `step` is written as in a scenario, as in "subscribe: 1".
        Host& act(const std::string& step);
        /// Replaces the peer by a new one, with no goodbye.
        void boot(MakePeer make, const std::string& step);
        peers::Peer& peer() const { return *m_peer; }
        u64 countOf(peers::PeerState state) const { return m_peer->countOf(state).value_or(0); }
        net::IpAddress address() const override { return m_address; }

        /// What the peer has given to its application.
        std::vector<nlohmann::json> delivered;
        /// What the peer has sent, before any loss.
        std::vector<Packet> sent;
        /// While the cable is unplugged, the host neither sends nor receives datagrams.
        bool isUnplugged = false;

    private:
        friend class MemoryNetwork;

        Nanoseconds now() const override { return m_network.m_now; }
        Nanoseconds wallTime() const override { return 1'700'000'000 * second + now(); }
        u16 openUdp(u16 port) override;
        void join(const net::Endpoint& place) override { m_udpPorts.insert(place); }
        void listen(u16 port) override { m_tcpPorts.insert({m_address, port}); }
        void connect(const net::Endpoint& to) override;
        void disconnect(const net::Flow& flow) override;
        void send(const net::Flow& flow, Bytes message) override;
        void deliver(const nlohmann::ordered_json& received) override { delivered.emplace_back(received); }

        MemoryNetwork& m_network;
        const net::IpAddress m_address;
        std::set<net::Endpoint> m_udpPorts;
        std::set<net::Endpoint> m_tcpPorts;
        /// The source of each flow is this host's end.
        std::set<net::Flow> m_connections;
        u16 m_nextPort = 40'000;
        peers::DiscoverySessions m_sessions;
        std::unique_ptr<peers::Peer> m_peer;
    };

    /// The scenario supplies the definitions.
    explicit MemoryNetwork(u32 seed = 1, compose::Scenario scenario = {})
        : m_scenario(std::move(scenario)), m_random(seed)
    {
    }

    /// The first host has the address 192.0.2.1, the second 192.0.2.2, and so on.
    Host& start(MakePeer make, const std::string& step);
    /// Returns false if the condition does not hold within that much virtual time.
    bool runUntil(const std::function<bool()>& condition, Nanoseconds limit = 60 * second);
    void runFor(Nanoseconds time);
    Nanoseconds now() const { return m_now; }
    /// Writes all that the hosts have sent over UDP as a capture, and returns its path.
    QString capture() const;

    Conditions conditions;

private:
    static constexpr Nanoseconds latency = 100'000;

    peers::Settings settingsOf(const std::string& step) const;
    bool chance(u32 percent) { return m_random() % 100 < percent; }
    void after(Nanoseconds delay, std::function<void()> event) { m_events.emplace(m_now + delay, std::move(event)); }
    void sendDatagram(const Packet& packet);
    void sendOnConnection(const Packet& packet);
    void close(const net::Flow& flow);

    const compose::Scenario m_scenario;
    std::mt19937 m_random;
    Nanoseconds m_now = second;
    /// Events with the same time keep the order in which they were added.
    std::multimap<Nanoseconds, std::function<void()>> m_events;
    std::vector<std::pair<Nanoseconds, Packet>> m_datagrams;
    std::list<Host> m_hosts;
};

} // namespace reprowire::test
