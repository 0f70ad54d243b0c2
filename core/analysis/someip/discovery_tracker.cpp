#include "core/analysis/someip/discovery_tracker.h"

#include <fmt/core.h>

namespace reprowire::analysis::someip {

namespace {

using someip::Action;
using Role = someip::Option::Role;

std::vector<Port> portsOf(const someip::Discovery& discovery, const someip::Entry& entry, Role role)
{
    std::vector<Port> ports;
    for (const someip::Option* option : discovery.optionsOf(entry)) {
        const Port port{option->endpoint, option->transport};
        if (option->role == role && std::find(ports.begin(), ports.end(), port) == ports.end())
            ports.push_back(port);
    }
    return ports;
}

/// Why others cannot reach a sender at the endpoints that it names.
std::vector<std::string> flawsOf(const std::vector<Port>& ports, const net::IpAddress& sender)
{
    std::vector<std::string> flaws;
    for (const Port& port : ports) {
        const net::IpAddress& address = port.endpoint.address;
        const std::string_view flaw =
            address.isMulticast() || address == net::IpAddress::v4(UINT32_MAX) ? translated("is not unicast")
            : address.isUnspecified()                                          ? translated("names no address")
            : address.isLoopback() && !sender.isLoopback()                     ? translated("is a loopback address")
            : port.endpoint.port == 0                                          ? translated("has port 0")
                                                                               : "";
        if (port.transport == net::Transport::None)
            flaws.push_back(phrase("its endpoint {} is neither UDP nor TCP", port.endpoint.text()));
        else if (!flaw.empty())
            flaws.push_back(phrase("its endpoint {} {}", port.text(), flaw));
    }
    return flaws;
}

void noteExpiry(Instance& instance, const Moment& at)
{
    if (const std::optional<Nanoseconds> expiry = instance.offer.expiry(at.time)) {
        instance.expiries.add({*expiry, at.time}, {instance.lastOffer.row, at.row});
        instance.track.add({Mark::Expired, {*expiry, instance.lastOffer.row}});
    }
}

} // namespace

void DiscoveryTracker::add(const FrameContext& place, const someip::Message& message,
                           const someip::Discovery& discovery)
{
    const bool redirected = !discovery.options.empty() && discovery.options.front().role == Role::DiscoveryEndpoint;
    const net::IpAddress sender = redirected ? discovery.options.front().endpoint.address : place.flow().source.address;
    watchCounter(place, message, sender);
    if (!redirected && place.flow().transport == net::Transport::Udp)
        watchPort(place, sender);
    for (const someip::Entry& entry : discovery.entries) {
        const Step step{place, discovery, entry, sender};
        switch (entry.action()) {
        case Action::Find: {
            Search& search = m_system.searches[{sender, entry.service, entry.instance, entry.major, entry.minor}];
            search.finds.add(momentOf(place));
            search.track.add({Mark::Find, momentOf(place)});
            break;
        }
        case Action::Offer: offer(step); break;
        case Action::StopOffer:
            withdraw(instance(entry, sender), momentOf(place));
            instance(entry, sender).track.add({Mark::StopOffer, momentOf(place)});
            break;
        case Action::Subscribe:
        case Action::StopSubscribe: subscribe(step); break;
        case Action::Ack:
        case Action::Nack: answer(step); break;
        case Action::Unknown: break;
        }
    }
}

void DiscoveryTracker::addConnection(const FrameContext& place)
{
    if (place.flowId >= m_knownFlows.size())
        m_knownFlows.resize(place.flowId + 1);
    if (!m_knownFlows[place.flowId])
        m_connected.insert({place.flow().source, place.flow().destination});
    m_knownFlows[place.flowId] = true;
}

void DiscoveryTracker::watchCounter(const FrameContext& place, const someip::Message& message,
                                    const net::IpAddress& sender)
{
    Host& host = m_system.hosts[sender];
    const auto found = m_rebootDetector.add({sender, place.flow().destination.address, place.packet.vlan}, message,
                                            place.time, place.row);
    if (!found)
        return;
    if (!found->isNew) {
        host.reboots.cite(place.row);
        return;
    }
    const auto& before = found->before;
    if (!host.reboots)
        host.rebootSign = before.rebootFlag ? phrase("its SD session id went from {} to {} with the reboot flag set",
                                                     before.session, message.header.session)
                                            : translated("its reboot flag came back on");
    host.reboots.add(Moment{before.time, before.row}, momentOf(place));
    host.breaks.push_back({place.time});
    host.track.add({Mark::Reboot, momentOf(place)});
    reboot(sender, momentOf(place));
}

void DiscoveryTracker::reboot(const net::IpAddress& host, const Moment& at)
{
    for (auto& [key, instance] : m_system.instances) {
        if (key.host == host)
            withdraw(instance, at);
        for (auto& [who, subscription] : instance.subscriptions) {
            if (who.second == host)
                subscription.lease.end(at.time);
        }
    }
}

void DiscoveryTracker::watchPort(const FrameContext& place, const net::IpAddress& sender)
{
    const net::Flow& flow = place.flow();
    if (flow.destination.address.isMulticast())
        m_groupPorts.insert(flow.destination.port);
    if (m_groupPorts.contains(flow.destination.port) && !m_groupPorts.contains(flow.source.port)) {
        m_system.hosts[sender].wrongPort.add(momentOf(place));
        m_system.hosts[sender].wrongFlow = flow;
    }
}

Instance& DiscoveryTracker::instance(const someip::Entry& entry, const net::IpAddress& host)
{
    const InstanceKey key{entry.service, entry.instance, entry.major, host};
    auto known = m_system.instances.find(key);
    if (known == m_system.instances.end())
        known = m_system.instances.emplace(key, Instance{key}).first;
    return known->second;
}

void DiscoveryTracker::offer(const Step& step)
{
    const Moment at = momentOf(step.place);
    Instance& offered = instance(step.entry, step.sender);
    noteExpiry(offered, at);
    if (!offered.offer.hasBegun())
        offered.firstOffer = at;
    if (offered.offer.renew(at.time, step.entry.ttl) && offered.firstOffer.row != at.row)
        m_system.hosts[step.sender].breaks.push_back({at.time, step.entry.service});
    offered.lastOffer = at;
    offered.minor = step.entry.minor;
    offered.ttl = step.entry.ttl;
    offered.vlan = step.place.packet.vlan;
    offered.offeredToAll = offered.offeredToAll || step.place.flow().destination.address.isMulticast();
    offered.track.add({Mark::Offer, at});

    offered.ports = portsOf(step.discovery, step.entry, Role::Endpoint);
    for (const Port& port : offered.ports)
        m_system.provider(port, step.entry.service).instance = &offered;
    for (const std::string& flaw : flawsOf(offered.ports, step.sender))
        offered.badEndpoints[flaw].add(at);
    if (offered.ports.empty() && step.entry.service != someip::foreignService && step.place.packet.missing == 0)
        offered.badEndpoints[translated("it names no endpoint")].add(at);

    for (auto& [who, subscription] : offered.subscriptions) {
        const Moment asked = subscription.asked.value_or(at);
        if (subscription.awaitsAnswer && at.time - asked.time >= m_thresholds.ackWait) {
            subscription.awaitsAnswer = false;
            subscription.unanswered.add(asked, at);
            subscription.track.add({Mark::Unanswered, asked});
        }
    }
}

void DiscoveryTracker::withdraw(Instance& instance, const Moment& at)
{
    noteExpiry(instance, at);
    instance.offer.end(at.time);
    for (auto& [who, subscription] : instance.subscriptions) {
        subscription.lease.end(at.time);
        subscription.awaitsAnswer = false;
    }
}

void DiscoveryTracker::subscribe(const Step& step)
{
    const Moment at = momentOf(step.place);
    net::IpAddress server = step.place.flow().destination.address;
    if (server.isMulticast()) {
        forEachInstance(m_system.instances, step.entry.service, [&](const Instance& known) {
            if (known.key.id == step.entry.instance && known.offer.hasBegun())
                server = known.key.host;
        });
    }
    Instance& wanted = instance(step.entry, server);
    Subscription& subscription = wanted.subscriptions[{step.entry.eventgroup, step.sender}];
    subscription.left = step.entry.action() == Action::StopSubscribe;
    subscription.track.add({subscription.left ? Mark::StopSubscribe : Mark::Subscribe, at});
    subscription.awaitsAnswer = !subscription.left;
    if (subscription.left) {
        subscription.lease.end(at.time);
        return;
    }
    subscription.asked = at;
    subscription.ports = portsOf(step.discovery, step.entry, Role::Endpoint);
    subscription.doubts = doubtsAbout(step, wanted);
}

std::vector<std::string> DiscoveryTracker::doubtsAbout(const Step& step, const Instance& wanted) const
{
    const std::vector<Port> ports = portsOf(step.discovery, step.entry, Role::Endpoint);
    std::vector<std::string> doubts = flawsOf(ports, step.sender);
    if (step.place.flow().destination.address.isMulticast())
        doubts.emplace_back(translated("the Subscribe was sent by multicast"));
    if (!wanted.offer.holdsAt(step.place.time)) {
        std::string doubt = wanted.offer.hasBegun() ? translated("the offer had ended")
                                                    : translated("that instance had not been offered");
        forEachInstance(m_system.instances, wanted.key.service, [&](const Instance& other) {
            if (other.key.host == wanted.key.host && other.key.id == wanted.key.id &&
                other.offer.holdsAt(step.place.time))
                doubt = phrase("it asks for major version {}, but {} is offered", wanted.key.major, other.key.major);
        });
        doubts.push_back(std::move(doubt));
    }
    if (ports.empty())
        doubts.emplace_back(translated("it names no endpoint"));
    for (auto port = ports.begin(); port != ports.end(); ++port) {
        const auto isAlike = [&](const Port& other) { return other.transport == port->transport; };
        if (std::any_of(ports.begin(), port, isAlike))
            doubts.push_back(phrase("{} is a second endpoint of its kind", port->text()));
        else if (!wanted.ports.empty() && std::none_of(wanted.ports.begin(), wanted.ports.end(), isAlike))
            doubts.push_back(phrase("it names {}, a transport that is not offered", port->text()));
        else if (port->transport == net::Transport::Tcp && !m_connected.contains(port->endpoint))
            doubts.push_back(phrase("{} had not connected", port->text()));
        else if (port->endpoint.address != step.sender && flawsOf({*port}, step.sender).empty())
            doubts.push_back(phrase("its endpoint {} is at another address than its sender", port->text()));
    }
    return doubts;
}

void DiscoveryTracker::answer(const Step& step)
{
    const Moment at = momentOf(step.place);
    const net::IpAddress& client = step.place.flow().destination.address;
    Subscription& subscription = instance(step.entry, step.sender).subscriptions[{step.entry.eventgroup, client}];
    subscription.awaitsAnswer = false;
    subscription.refused = step.entry.action() == Action::Nack;
    subscription.track.add({subscription.refused ? Mark::Nack : Mark::Ack, at});
    if (subscription.refused) {
        subscription.lease.end(at.time);
        subscription.refusals.add(subscription.asked.value_or(at), at);
        subscription.reasons.insert(subscription.doubts.begin(), subscription.doubts.end());
        return;
    }
    if (subscription.lease.renew(at.time, step.entry.ttl)) {
        m_system.hosts[step.sender].breaks.push_back(
            {at.time, step.entry.service,
             subscription.ports.empty() ? client : subscription.ports.front().endpoint.address});
    }
    if (const std::vector<Port> groups = portsOf(step.discovery, step.entry, Role::Multicast); !groups.empty())
        subscription.multicast = groups.front().endpoint;
}

} // namespace reprowire::analysis::someip
