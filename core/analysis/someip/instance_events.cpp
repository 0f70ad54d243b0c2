#include "core/analysis/someip/instance_events.h"

namespace reprowire::analysis::someip {

namespace {

std::set<net::IpAddress> presentAddressesOf(const net::IpAddress& client, const Subscription& subscription)
{
    std::set<net::IpAddress> addresses{client};
    for (const TransportEndpoint& named : subscription.endpoints)
        addresses.insert(named.endpoint.address);
    if (subscription.multicast)
        addresses.insert(subscription.multicast->address);
    return addresses;
}

} // namespace

InstanceEvents::InstanceEvents(const ServiceInstance* instance, const std::vector<const Provider*>& providers)
{
    if (instance) {
        for (const auto& [id, subscription] : instance->subscriptions)
            addSubscriber({id.first, id.second, &subscription});
    }
    for (const Provider* provider : providers) {
        for (const auto& [id, event] : provider->events) {
            for (const auto& [flow, stream] : event.streams)
                m_events.push_back({provider, id, &stream});
        }
    }
    for (const SentEvent& event : m_events) {
        m_eventsByAddress[event.stream->flow.destination.address].push_back(&event);
        if (!isWanted(event.destination(), true))
            m_unwantedNow.push_back(&event);
        if (!isWanted(event.destination(), false))
            m_neverWanted.push_back(&event);
        if (event.stream->isCyclic())
            m_cyclic.push_back(&event);
    }
}

void InstanceEvents::addSubscriber(const Subscriber& subscriber)
{
    std::set<net::IpAddress> addresses = presentAddressesOf(subscriber.client, *subscriber.subscription);
    for (const TransportEndpoint& named : subscriber.subscription->everNamed)
        addresses.insert(named.endpoint.address);
    for (const net::IpAddress& address : addresses)
        m_subscribers[address].push_back(subscriber);
    if (subscriber.subscription->lease.hasBegun())
        m_granted.insert(subscriber.eventgroup);
}

InstanceEvents::Events InstanceEvents::near(const net::IpAddress& client, const Subscription& subscription) const
{
    Events found;
    for (const net::IpAddress& address : presentAddressesOf(client, subscription)) {
        if (const auto listed = m_eventsByAddress.find(address); listed != m_eventsByAddress.end())
            found.insert(found.end(), listed->second.begin(), listed->second.end());
    }
    std::ranges::sort(found);
    return found;
}

std::span<const InstanceEvents::Subscriber> InstanceEvents::subscribersNear(const net::IpAddress& address) const
{
    const auto listed = m_subscribers.find(address);
    return listed == m_subscribers.end() ? std::span<const Subscriber>() : listed->second;
}

bool InstanceEvents::isWanted(const TransportEndpoint& destination, bool now) const
{
    return std::ranges::any_of(subscribersNear(destination.endpoint.address), [&](const Subscriber& subscriber) {
        const Subscription& other = *subscriber.subscription;
        if (other.endpoints.empty() && subscriber.client == destination.endpoint.address)
            return true;
        return other.multicast == destination.endpoint ||
               (now ? std::ranges::count(other.endpoints, destination) > 0 : other.everNamed.contains(destination));
    });
}

} // namespace reprowire::analysis::someip
