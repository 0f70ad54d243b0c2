#pragma once

#include "core/compose/scenario.h"

namespace reprowire::transmit {

/// The source port that is assumed where no socket chooses one.
constexpr u16 firstEphemeralPort = 49152;

/// A link with its variables filled in and its addresses parsed.
struct Target {
    compose::Link::Kind kind = compose::Link::Kind::Udp;
    /// The destination. For a server, the address at which it listens.
    net::Endpoint address{};
    /// The source. The system chooses an address or a port that is left at zero.
    net::Endpoint from{};
    std::string interface {
    };
    u8 ttl = 0;
    /// For raw Ethernet: a capture filter for the answers.
    std::string answerFilter{};

    /// A non-empty `interface` replaces the link's own.
    static Result<Target> of(const compose::Link& link, const compose::Scenario& scenario,
                             const std::string& interface = {});
    /// A link that sends to a multicast group from that group's port also receives the group.
    bool joinsGroup() const { return address.address.isMulticast() && from.port == address.port; }
    /// The key of this target's channel. Servers at the same address share one channel.
    Target channel() const
    {
        return kind == compose::Link::Kind::TcpServer ? Target{kind, address, {}, interface, ttl} : *this;
    }
    auto operator<=>(const Target&) const = default;
};

/// How a link's packets leave this machine.
struct Route {
    /// Empty if the system chooses it, or if a server listens on all interfaces.
    std::string interface;
    net::IpAddress source{};

    /// The interface, as users see it.
    std::string interfaceText() const;
};

/// Asks the routing table, and sends nothing.
Result<Route> routeTo(const Target& target);
std::vector<std::string> usableInterfaces();
/// The address that a peer gets on the interface, unless the user gives one. IPv4 comes first.
Result<net::IpAddress> addressOf(const std::string& interface);
/// Turns a link into a raw Ethernet link. If it has no headers yet, it gets those that a socket would have sent.
compose::Link asRaw(compose::Link link, const compose::Scenario& scenario);
/// Makes the link of that step a raw one. A step that comes from a capture gets its captured headers, on a link of its
/// own if the steps of the link have come from different senders.
void switchToRaw(compose::Scenario& scenario, std::size_t step);
/// "UDP to 192.0.2.1:30509 through eth0"
std::string describe(const Target& target, const Route& route);

} // namespace reprowire::transmit
