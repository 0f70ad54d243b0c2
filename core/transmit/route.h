#pragma once

#include "core/compose/scenario.h"

namespace reprowire::transmit {

/// Stands in for a source port that no socket chooses.
constexpr u16 firstEphemeralPort = 49152;

/// A link with its variables filled in and its addresses read.
struct Target {
    compose::Link::Kind kind = compose::Link::Kind::Udp;
    /// The destination or, for a server, where it listens.
    net::Endpoint address{};
    /// Either part may be left to the system.
    net::Endpoint from{};
    std::string interface {
    };
    u8 ttl = 0;
    /// For raw Ethernet: a capture filter for what comes back.
    std::string answers{};

    /// A non-empty `interface` replaces the link's own.
    static Result<Target> of(const compose::Link& link, const compose::Scenario& scenario,
                             const std::string& interface = {});
    /// Servers at one address are one channel.
    Target channel() const
    {
        return kind == compose::Link::Kind::TcpServer ? Target{kind, address, {}, interface, ttl} : *this;
    }
    auto operator<=>(const Target&) const = default;
};

/// The way that a link takes out of this machine.
struct Route {
    std::string interface;
    net::IpAddress source{};
};

/// Asks the routing table, and sends nothing.
Result<Route> routeTo(const Target& target);
std::vector<std::string> usableInterfaces();
/// Its first IPv4 address.
Result<net::IpAddress> addressOf(const std::string& interface);
/// Makes headers, if the link has none yet, from what a socket would have sent.
compose::Link asRaw(compose::Link link, const compose::Scenario& scenario);
/// "UDP to 192.0.2.1:30509 through eth0"
std::string describe(const Target& target, const Route& route);

} // namespace reprowire::transmit
