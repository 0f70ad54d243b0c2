#pragma once

#include "core/analysis/records.h"
#include "core/net/control_message.h"

#include <map>

/// The network below RTPS and SOME/IP: link addresses, ARP, ICMP, multicast groups and TCP.
namespace reprowire::analysis::network {

/// The ARP requests or neighbour solicitations of one host for one address, since the last reply.
struct OpenResolution {
    /// The runs of three or more requests in quick succession.
    Evidence unanswered{};
    /// The present run. It is moved to `unanswered` once it is long enough.
    std::vector<Moment> run{};
    Nanoseconds lastRequest = 0;
    bool runIsLong = false;
};

/// One MAC address from which an IP address sends multicast or ARP. Routers pass neither on.
struct LinkSender {
    Moment first{};
    Moment last{};
};

struct NetworkHost {
    LinkAddresses link{};
    /// The key is the VLAN and the MAC address.
    std::map<std::pair<u16, u64>, LinkSender> senders{};
    /// Only the first datagrams of each flow are checked.
    Evidence wrongChecksums{};
    bool hasAcceptableChecksums = false;
    /// Every group that the host has ever reported.
    std::set<net::IpAddress> groups{};
    /// The first report that shows the host joining a group. Earlier joins may lie before the capture.
    std::optional<Moment> firstJoin{};
};

struct Rejection {
    /// It comes first, so that the rejections of one destination lie together.
    TransportEndpoint destination{};
    /// The sender of the ICMP message.
    net::IpAddress host{};
    net::Unreachable::Reason reason{};
    net::Endpoint source{};

    auto operator<=>(const Rejection&) const = default;
};

/// The connection attempts to one TCP endpoint.
struct TcpListener {
    /// Each occurrence has the SYN and the reset.
    std::vector<std::pair<Moment, Moment>> refusals{};
    bool hasAccepted = false;
    /// The SYNs of each client since the last one that was accepted.
    std::map<net::IpAddress, Repetition> failedAttempts{};
};

/// What the lower layers show about the unicast from one host to one endpoint.
struct Path {
    Moment first{};
    /// The VLANs of the frames, and their destination MAC addresses.
    LinkAddresses link{};
    /// Only the first datagrams of each flow are checked.
    Repetition wrongChecksums{};
    bool hasAcceptableChecksums = false;
    /// The TCP retransmissions since the last new segment.
    Repetition retransmissions{};
};

struct NetworkState {
    const NetworkHost* host(const net::IpAddress& address) const
    {
        const auto found = hosts.find(address);
        return found == hosts.end() ? nullptr : &found->second;
    }
    LinkAddresses linkOf(const std::vector<net::IpAddress>& addresses) const;
    /// Two MAC addresses that use the IP address in turn, in one VLAN.
    std::optional<std::array<std::pair<u64, LinkSender>, 2>> rivalsFor(const net::IpAddress& address) const;
    /// The requests of all hosts for the address that have had no reply.
    Evidence unansweredRequestsFor(const net::IpAddress& address) const;

    std::map<net::IpAddress, NetworkHost> hosts;
    /// The key is the wanted address and the host that asks.
    std::map<std::pair<net::IpAddress, net::IpAddress>, OpenResolution> resolutions;
    /// The pairs for which a reply has been seen, with the same key.
    std::set<std::pair<net::IpAddress, net::IpAddress>> resolved;
    /// At most `Evidence::mostKept` moments of each are kept.
    std::map<Rejection, std::vector<Moment>> rejections;
    std::map<net::Endpoint, TcpListener> listeners;
    /// The key is the destination and the sender.
    std::map<std::pair<TransportEndpoint, net::IpAddress>, Path> paths;
    /// The periods in which the source of the flow had a window of zero.
    std::map<net::Flow, std::vector<std::pair<Moment, Moment>>> zeroWindows;
};

net::ControlMessage controlMessageOf(const net::Packet& packet);

} // namespace reprowire::analysis::network
