#pragma once

#include "core/analysis/someip/state.h"

namespace reprowire::analysis::someip {

/// An event on its way to one destination.
struct SentEvent {
    TransportEndpoint destination() const { return {stream->flow.destination, stream->flow.transport}; }

    const Provider* provider = nullptr;
    u16 id = 0;
    const EventStream* stream = nullptr;
};

/// The events and the subscriptions of one instance by address, so that a check of one need not look at all others.
/// All lists are in the order of the trackers' maps.
class InstanceEvents {
public:
    struct Subscriber {
        u16 eventgroup = 0;
        net::IpAddress client{};
        const Subscription* subscription = nullptr;
    };
    using Events = std::vector<const SentEvent*>;

    /// `instance` is null for the endpoints that no Offer names.
    InstanceEvents(const ServiceInstance* instance, const std::vector<const Provider*>& providers);
    InstanceEvents(const InstanceEvents&) = delete;

    const std::vector<SentEvent>& all() const { return m_events; }
    /// The events that go to the client's host, or to any address that the subscription names.
    Events near(const net::IpAddress& client, const Subscription& subscription) const;
    /// The subscriptions of that host, and those that name the address or have named it.
    std::span<const Subscriber> subscribersNear(const net::IpAddress& address) const;
    /// The events that go where no subscription asks for them. With `now`, endpoints that a client has replaced do not
    /// count as asked for.
    const Events& unwanted(bool now) const { return now ? m_unwantedNow : m_neverWanted; }
    const Events& cyclic() const { return m_cyclic; }
    const std::set<u16>& grantedEventgroups() const { return m_granted; }

private:
    void addSubscriber(const Subscriber& subscriber);
    bool isWanted(const TransportEndpoint& destination, bool now) const;

    std::vector<SentEvent> m_events;
    std::map<net::IpAddress, Events> m_eventsByAddress;
    std::map<net::IpAddress, std::vector<Subscriber>> m_subscribers;
    Events m_unwantedNow;
    Events m_neverWanted;
    Events m_cyclic;
    std::set<u16> m_granted;
};

} // namespace reprowire::analysis::someip
