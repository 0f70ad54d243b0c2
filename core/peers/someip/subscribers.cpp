#include "core/peers/someip/subscribers.h"

#include <algorithm>

namespace reprowire::peers {

std::optional<net::Flow> Subscribers::udpFlowTo(const std::optional<net::Endpoint>& destination) const
{
    if (!m_udp || !destination)
        return std::nullopt;
    return net::Flow{*m_udp, *destination, net::Transport::Udp};
}

std::optional<net::Flow> Subscribers::requestedFlow(const net::IpAddress& subscriber, const SdOptions& options) const
{
    std::map<net::Transport, net::Endpoint> endpoints;
    bool hasOtherVersion = false;
    for (const someip::Option* option : options) {
        if (option->role != someip::Option::Role::Endpoint)
            continue;
        const net::Endpoint& endpoint = option->endpoint;
        // A subscriber may name endpoints of both IP versions.
        if (!m_network.canReach(endpoint.address)) {
            hasOtherVersion = true;
            continue;
        }
        // Only a subscriber on the server's own host can have the server's address, or one on loopback.
        const bool isOnOwnHost = subscriber == m_network.address() || subscriber.isLoopback();
        const bool namesOwnHost = endpoint.address == m_network.address() || endpoint.address.isLoopback();
        const bool isUsable = endpoint.port != 0 && (isOnOwnHost || !namesOwnHost) && !endpoint.address.isMulticast();
        if (!isUsable || !endpoints.emplace(option->transport, endpoint).second)
            return std::nullopt;
    }
    // TCP is preferred, and the subscriber must have connected already.
    if (const auto tcp = endpoints.find(net::Transport::Tcp); tcp != endpoints.end()) {
        const auto open = std::ranges::find(m_connections, tcp->second, &net::Flow::destination);
        return open == m_connections.end() ? std::nullopt : std::optional(*open);
    }
    if (const auto udp = endpoints.find(net::Transport::Udp); udp != endpoints.end())
        return udpFlowTo(udp->second);
    return hasOtherVersion ? std::nullopt : udpFlowTo(m_multicast);
}

bool Subscribers::grant(const GrantedSubscription& subscription, Nanoseconds expiry)
{
    return m_expiries.insert_or_assign(subscription, expiry).second;
}

void Subscribers::removeHost(const net::IpAddress& host)
{
    std::erase_if(m_expiries, [&](const auto& entry) { return entry.first.host == host; });
}

void Subscribers::setConnected(const net::Flow& flow, bool open)
{
    if (open) {
        m_connections.insert(flow);
        return;
    }
    m_connections.erase(flow);
    std::erase_if(m_expiries, [&](const auto& entry) { return entry.first.flow == flow; });
}

void Subscribers::removeExpired(const std::function<bool(Nanoseconds)>& isDue)
{
    std::erase_if(m_expiries, [&](const auto& entry) { return isDue(entry.second); });
}

std::set<net::Flow> Subscribers::flowsFor(const std::set<u16>* eventgroups) const
{
    std::set<net::Flow> flows;
    for (const auto& [subscription, expiry] : m_expiries) {
        if (!eventgroups || eventgroups->contains(subscription.eventgroup))
            flows.insert(udpFlowTo(m_multicast).value_or(subscription.flow));
    }
    return flows;
}

} // namespace reprowire::peers
