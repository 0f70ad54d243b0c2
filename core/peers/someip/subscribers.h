#pragma once

#include "core/peers/someip/service_peer.h"

#include <set>

namespace reprowire::peers {

/// The subscriptions that a server has granted, and the flows by which their events go.
class Subscribers {
public:
    struct GrantedSubscription {
        u16 eventgroup = 0;
        /// The host that sent the Subscribe.
        net::IpAddress host{};
        net::Flow flow{};
        auto operator<=>(const GrantedSubscription&) const = default;
    };

    /// `udp` is the server's own UDP endpoint. With `multicast`, all events go to that group.
    Subscribers(const Network& network, std::optional<net::Endpoint> udp, std::optional<net::Endpoint> multicast)
        : m_network(network), m_udp(udp), m_multicast(multicast)
    {
    }

    /// The flow that the options of a Subscribe ask for. It is absent if the server cannot use the options.
    std::optional<net::Flow> requestedFlow(const net::IpAddress& subscriber, const SdOptions& options) const;
    /// Returns true for a new subscription, and false for a renewal.
    bool grant(const GrantedSubscription& subscription, Nanoseconds expiry);
    void remove(const GrantedSubscription& subscription) { m_expiries.erase(subscription); }
    void removeHost(const net::IpAddress& host);
    /// A closed connection ends the subscriptions that use it.
    void setConnected(const net::Flow& flow, bool open);
    void removeExpired(const std::function<bool(Nanoseconds expiry)>& isDue);

    /// Where an event of these eventgroups goes. With null, the flows of all subscribers.
    std::set<net::Flow> flowsFor(const std::set<u16>* eventgroups) const;
    std::size_t size() const { return m_expiries.size(); }

private:
    std::optional<net::Flow> udpFlowTo(const std::optional<net::Endpoint>& destination) const;

    const Network& m_network;
    const std::optional<net::Endpoint> m_udp;
    const std::optional<net::Endpoint> m_multicast;
    std::map<GrantedSubscription, Nanoseconds> m_expiries;
    std::set<net::Flow> m_connections;
};

} // namespace reprowire::peers
