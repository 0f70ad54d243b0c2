#include "core/analysis/someip/discovery_tracker.h"

namespace reprowire::analysis::someip {

namespace {

using someip::EntryAction;
using OptionRole = someip::Option::Role;

std::vector<TransportEndpoint> endpointsOf(const someip::Discovery& discovery, const someip::Entry& entry,
                                           OptionRole role)
{
    std::vector<TransportEndpoint> endpoints;
    for (const someip::Option* option : discovery.optionsOf(entry)) {
        const TransportEndpoint endpoint{option->endpoint, option->transport};
        if (option->role == role && std::find(endpoints.begin(), endpoints.end(), endpoint) == endpoints.end())
            endpoints.push_back(endpoint);
    }
    return endpoints;
}

/// Why other hosts cannot reach the sender at an endpoint that it names.
std::optional<EntryProblem::Kind> problemOf(const TransportEndpoint& endpoint, const net::IpAddress& sender)
{
    using enum EntryProblem::Kind;
    const net::IpAddress& address = endpoint.endpoint.address;
    if (endpoint.transport == net::Transport::None)
        return UnknownTransport;
    if (address.isMulticast() || address == net::IpAddress::v4(UINT32_MAX))
        return NotUnicast;
    if (address.isUnspecified())
        return NoAddress;
    if (address.isLoopback() && !sender.isLoopback())
        return Loopback;
    return endpoint.endpoint.port == 0 ? std::optional(PortZero) : std::nullopt;
}

std::vector<EntryProblem> problemsOf(const std::vector<TransportEndpoint>& endpoints, const net::IpAddress& sender)
{
    std::vector<EntryProblem> problems;
    for (const TransportEndpoint& endpoint : endpoints) {
        if (const std::optional<EntryProblem::Kind> kind = problemOf(endpoint, sender))
            problems.push_back({*kind, endpoint});
    }
    return problems;
}

bool isRedirected(const someip::Discovery& discovery)
{
    return !discovery.options.empty() && discovery.options.front().role == OptionRole::DiscoveryEndpoint;
}

net::IpAddress senderOf(const FrameContext& frame, const someip::Discovery& discovery)
{
    return isRedirected(discovery) ? discovery.options.front().endpoint.address : frame.flow().source.address;
}

void noteExpiry(ServiceInstance& instance, const Moment& at)
{
    if (const std::optional<Nanoseconds> expiry = instance.offer.expiry(at.time)) {
        instance.expiries.add({*expiry, at.time}, {instance.lastOffer.row, at.row});
        instance.track.add({Mark::Expired, {*expiry, instance.lastOffer.row}});
    }
}

} // namespace

void DiscoveryTracker::add(const FrameContext& frame, const someip::Message& message,
                           const someip::Discovery& discovery)
{
    const net::IpAddress sender = senderOf(frame, discovery);
    followSession(frame, message.header.session, sender);
    detectReboot(frame, message, sender);
    if (!isRedirected(discovery) && frame.flow().transport == net::Transport::Udp)
        checkSourcePort(frame, sender);
    for (const someip::Entry& entry : discovery.entries) {
        const EntryContext context{frame, discovery, entry, sender, message.header.session == 1 && discovery.reboot};
        switch (entry.action()) {
        case EntryAction::Find: {
            FindHistory& history = m_state.finds[{sender, entry.service, entry.instance, entry.major, entry.minor}];
            history.finds.add(momentOf(frame));
            history.destination = frame.flow().destination;
            history.track.add({Mark::Find, momentOf(frame)});
            break;
        }
        case EntryAction::Offer: offer(context); break;
        case EntryAction::StopOffer: stopOffer(context); break;
        case EntryAction::Subscribe:
        case EntryAction::StopSubscribe: subscribe(context); break;
        case EntryAction::Ack:
        case EntryAction::Nack: answer(context); break;
        case EntryAction::Unknown: break;
        }
    }
}

[[gnu::noinline]] void DiscoveryTracker::addDiscovered(const FrameContext& frame, const someip::Discovery& discovery)
{
    const net::IpAddress sender = senderOf(frame, discovery);
    for (const someip::Entry& entry : discovery.entries) {
        const InstanceKey key{entry.service, entry.instance, entry.major, sender};
        if (entry.action() == EntryAction::StopOffer)
            m_state.discoveredOffers.erase(key);
        if (entry.action() != EntryAction::Offer)
            continue;
        const std::vector<TransportEndpoint> endpoints = endpointsOf(discovery, entry, OptionRole::Endpoint);
        DiscoveredOffer& offer = m_state.discoveredOffers[key];
        offer = {entry.minor, entry.ttl, endpoints, problemsOf(endpoints, sender), momentOf(frame)};
        if (endpoints.empty() && entry.service != someip::foreignService)
            offer.problems.push_back({EntryProblem::Kind::NoEndpoint});
    }
}

void DiscoveryTracker::addConnection(const FrameContext& frame)
{
    if (frame.flowId >= m_knownFlows.size())
        m_knownFlows.resize(frame.flowId + 1);
    if (!m_knownFlows[frame.flowId])
        m_connected.insert({frame.flow().source, frame.flow().destination});
    m_knownFlows[frame.flowId] = true;
}

void DiscoveryTracker::followSession(const FrameContext& frame, u16 session, const net::IpAddress& sender)
{
    constexpr std::size_t shortestRun = 3;
    TrackedHost& host = m_state.hosts[sender];
    const auto [entry, added] = m_sessions.try_emplace({sender, frame.flow().destination.address, frame.packet.vlan});
    LastSession& last = entry->second;
    if (added || session != last.id) {
        if (!added && session != last.id % UINT16_MAX + 1)
            host.lastSessionGap = frame.time;
        last = {session, {momentOf(frame)}, frame.time};
        return;
    }
    // Anything quicker may be a copy of the frame.
    if (frame.time - std::exchange(last.time, frame.time) < 20 * millisecond)
        return;
    last.repeats.push_back(momentOf(frame));
    last.isStuck = last.isStuck || last.repeats.size() >= shortestRun;
    if (!last.isStuck)
        return;
    host.stuckSession = session;
    for (const Moment& at : std::exchange(last.repeats, {}))
        host.stuckSessions.add(at);
}

void DiscoveryTracker::detectReboot(const FrameContext& frame, const someip::Message& message,
                                    const net::IpAddress& sender)
{
    TrackedHost& host = m_state.hosts[sender];
    const auto found = m_rebootDetector.add({sender, frame.flow().destination.address, frame.packet.vlan}, message,
                                            frame.time, frame.row);
    if (!found)
        return;
    if (!found->isNew) {
        host.reboots.cite(frame.row);
        return;
    }
    const auto& before = found->before;
    if (!host.reboots)
        host.firstRebootSign = {before.rebootFlag, before.session, message.header.session};
    host.reboots.add(Moment{before.time, before.row}, momentOf(frame));
    host.interruptions.push_back({frame.time});
    host.track.add({Mark::Reboot, momentOf(frame)});
    reboot(sender, momentOf(frame));
}

void DiscoveryTracker::reboot(const net::IpAddress& host, const Moment& at)
{
    bool hasStoppedOffer = false;
    bool hasOpenOffer = false;
    for (auto& [key, instance] : m_state.instances) {
        if (key.host == host) {
            hasStoppedOffer = hasStoppedOffer || instance.wasStopped;
            hasOpenOffer = hasOpenOffer || (instance.offer.hasBegun() && !instance.wasStopped);
            withdraw(instance, at);
        }
        for (auto& [id, subscription] : instance.subscriptions) {
            if (id.second == host)
                subscription.lease.end(at.time);
        }
    }
    if (!hasStoppedOffer || hasOpenOffer)
        m_state.hosts[host].rebootsFollowStopOffers = false;
}

void DiscoveryTracker::checkSourcePort(const FrameContext& frame, const net::IpAddress& sender)
{
    const net::Flow& flow = frame.flow();
    if (flow.destination.address.isMulticast())
        m_groupPorts.insert(flow.destination.port);
    if (m_groupPorts.contains(flow.destination.port) && !m_groupPorts.contains(flow.source.port)) {
        m_state.hosts[sender].wrongPort.add(momentOf(frame));
        m_state.hosts[sender].wrongFlow = flow;
    }
}

ServiceInstance& DiscoveryTracker::instance(const someip::Entry& entry, const net::IpAddress& host)
{
    const InstanceKey key{entry.service, entry.instance, entry.major, host};
    auto known = m_state.instances.find(key);
    if (known == m_state.instances.end())
        known = m_state.instances.emplace(key, ServiceInstance{key}).first;
    return known->second;
}

void DiscoveryTracker::offer(const EntryContext& context)
{
    const Moment at = momentOf(context.frame);
    ServiceInstance& offered = instance(context.entry, context.sender);
    if (const auto expiry = offered.offer.expiry(at.time);
        expiry && m_state.hosts[context.sender].lastSessionGap <= offered.lastOffer.time)
        offered.expiriesWithoutLoss.add(offered.lastOffer, at);
    noteExpiry(offered, at);
    if (!offered.offer.hasBegun()) {
        offered.firstOffer = at;
        offered.beginsInCapture = context.isFirstMessage && context.frame.flow().destination.address.isMulticast();
    }
    offered.wasStopped = false;
    const bool isNewOffer = offered.offer.renew(at.time, context.entry.ttl);
    if (isNewOffer && offered.firstOffer.row != at.row)
        m_state.hosts[context.sender].interruptions.push_back({at.time, context.entry.service});
    offered.lastOffer = at;
    offered.minor = context.entry.minor;
    offered.ttl = context.entry.ttl;
    offered.vlan = context.frame.packet.vlan;
    offered.offeredByMulticast = offered.offeredByMulticast || context.frame.flow().destination.address.isMulticast();
    offered.offerDestinations.insert(context.frame.flow().destination);
    offered.track.add({Mark::Offer, at});

    offered.endpoints = endpointsOf(context.discovery, context.entry, OptionRole::Endpoint);
    for (const TransportEndpoint& endpoint : offered.endpoints)
        m_state.provider(endpoint, context.entry.service).instance = &offered;
    for (const EntryProblem& problem : problemsOf(offered.endpoints, context.sender))
        offered.offerProblems[problem].add(at);
    if (offered.endpoints.empty() && context.entry.service != someip::foreignService &&
        context.frame.packet.missing == 0)
        offered.offerProblems[{EntryProblem::Kind::NoEndpoint}].add(at);
    checkSubscriptionsAtOffer(offered, at, isNewOffer);
}

void DiscoveryTracker::checkSubscriptionsAtOffer(ServiceInstance& offered, const Moment& at, bool isNewOffer) const
{
    for (auto& [id, subscription] : offered.subscriptions) {
        if (subscription.stoppedBy)
            subscription.ignoredOffers.add(at);
        // A client cannot renew while the service is gone, and an unanswered renewal is the server's fault.
        if (isNewOffer || subscription.awaitsAnswer)
            subscription.expiryIsSettled = true;
        const std::optional<Nanoseconds> expiry = subscription.lease.expiry(at.time - m_thresholds.ackWait);
        if (expiry && !subscription.expiryIsSettled) {
            subscription.expiryIsSettled = true;
            subscription.expiries.add({*expiry, at.time}, {subscription.lastAck.value_or(at).row, at.row});
        }
        const Moment asked = subscription.lastSubscribe.value_or(at);
        if (subscription.awaitsAnswer && at.time - asked.time >= m_thresholds.ackWait) {
            subscription.awaitsAnswer = false;
            subscription.unanswered.add(asked, at);
            subscription.track.add({Mark::Unanswered, asked});
        }
    }
}

void DiscoveryTracker::stopOffer(const EntryContext& context)
{
    const Moment at = momentOf(context.frame);
    ServiceInstance& stopped = instance(context.entry, context.sender);
    for (auto& [id, subscription] : stopped.subscriptions) {
        if (subscription.lease.holdsAt(at.time))
            subscription.stoppedBy = at;
    }
    withdraw(stopped, at);
    stopped.wasStopped = true;
    stopped.track.add({Mark::StopOffer, at});
}

void DiscoveryTracker::withdraw(ServiceInstance& instance, const Moment& at)
{
    noteExpiry(instance, at);
    instance.offer.end(at.time);
    for (auto& [id, subscription] : instance.subscriptions) {
        subscription.lease.end(at.time);
        subscription.awaitsAnswer = false;
        subscription.openSubscribes.count = 0;
    }
}

void DiscoveryTracker::subscribe(const EntryContext& context)
{
    const Moment at = momentOf(context.frame);
    net::IpAddress server = context.frame.flow().destination.address;
    if (server.isMulticast()) {
        forEachInstance(m_state.instances, context.entry.service, [&](const ServiceInstance& known) {
            if (known.key.id == context.entry.instance && known.offer.hasBegun())
                server = known.key.host;
        });
    }
    ServiceInstance& wanted = instance(context.entry, server);
    Subscription& subscription = wanted.subscriptions[{context.entry.eventgroup, context.sender}];
    subscription.unsubscribed = context.entry.action() == EntryAction::StopSubscribe;
    subscription.track.add({subscription.unsubscribed ? Mark::StopSubscribe : Mark::Subscribe, at});
    subscription.awaitsAnswer = !subscription.unsubscribed;
    subscription.stoppedBy.reset();
    subscription.ignoredOffers = {};
    if (subscription.unsubscribed) {
        subscription.lease.end(at.time);
        subscription.lastStop = at.row;
        return;
    }
    if (subscription.lastStop == at.row && subscription.lastAck && subscription.openSubscribes.count == 0 &&
        !subscription.refused)
        subscription.restarts.add(at);
    else
        subscription.restarts.count = 0;
    // The answer may be stored just before its Subscribe.
    if (subscription.lastUnaskedAnswer >= at.time)
        subscription.awaitsAnswer = false;
    else
        subscription.openSubscribes.add(at);
    subscription.subscribeFlow = context.frame.flow();
    if (!subscription.lastSubscribe &&
        (context.isFirstMessage || wanted.beginsInCapture || m_state.looksFor(context.sender, wanted.key.service)))
        subscription.start = at;
    subscription.lastSubscribe = at;
    const std::vector<TransportEndpoint> named = endpointsOf(context.discovery, context.entry, OptionRole::Endpoint);
    if (std::exchange(subscription.endpoints, named) != named)
        subscription.namedSince = at;
    subscription.everNamed.insert(named.begin(), named.end());
    subscription.problems = problemsOfSubscribe(context, wanted);
}

std::vector<EntryProblem> DiscoveryTracker::problemsOfSubscribe(const EntryContext& context,
                                                                const ServiceInstance& wanted) const
{
    using enum EntryProblem::Kind;
    const std::vector<TransportEndpoint> endpoints =
        endpointsOf(context.discovery, context.entry, OptionRole::Endpoint);
    std::vector<EntryProblem> problems = problemsOf(endpoints, context.sender);
    if (context.frame.flow().destination.address.isMulticast())
        problems.push_back({SentByMulticast});
    if (!wanted.offer.holdsAt(context.frame.time)) {
        EntryProblem problem{wanted.offer.hasBegun() ? OfferEnded : NeverOffered};
        forEachInstance(m_state.instances, wanted.key.service, [&](const ServiceInstance& other) {
            if (other.key.host == wanted.key.host && other.key.id == wanted.key.id &&
                other.offer.holdsAt(context.frame.time))
                problem = {.kind = OtherMajorVersion, .offeredMajor = other.key.major};
        });
        problems.push_back(problem);
    }
    if (endpoints.empty())
        problems.push_back({NoEndpoint});
    for (auto named = endpoints.begin(); named != endpoints.end(); ++named) {
        const auto sameTransport = [&](const TransportEndpoint& other) { return other.transport == named->transport; };
        if (std::any_of(endpoints.begin(), named, sameTransport))
            problems.push_back({SecondEndpoint, *named});
        else if (!wanted.endpoints.empty() &&
                 std::none_of(wanted.endpoints.begin(), wanted.endpoints.end(), sameTransport))
            problems.push_back({TransportNotOffered, *named});
        else if (named->transport == net::Transport::Tcp && !m_connected.contains(named->endpoint))
            problems.push_back({NotConnected, *named});
        else if (named->endpoint.address != context.sender && !problemOf(*named, context.sender))
            problems.push_back({ForeignAddress, *named});
    }
    return problems;
}

void DiscoveryTracker::answer(const EntryContext& context)
{
    const Moment at = momentOf(context.frame);
    const net::IpAddress& client = context.frame.flow().destination.address;
    ServiceInstance& service = instance(context.entry, context.sender);
    Subscription& subscription = service.subscriptions[{context.entry.eventgroup, client}];
    subscription.awaitsAnswer = false;
    if (std::exchange(subscription.openSubscribes.count, 0) == 0)
        subscription.lastUnaskedAnswer = at.time;
    // A client that subscribes from another port may still listen at the SD port.
    const net::Flow& asked = subscription.subscribeFlow;
    subscription.ackDestination = context.frame.flow().destination;
    if (const u16 port = subscription.ackDestination.port;
        subscription.lastSubscribe && port != asked.source.port && port != asked.destination.port)
        subscription.strayAcks.add(at);
    else
        subscription.strayAcks.count = 0;
    subscription.refused = context.entry.action() == EntryAction::Nack;
    subscription.track.add({subscription.refused ? Mark::Nack : Mark::Ack, at});
    if (subscription.refused) {
        subscription.lease.end(at.time);
        subscription.refusals.add(subscription.lastSubscribe.value_or(at), at);
        subscription.refusedProblems.insert(subscription.problems.begin(), subscription.problems.end());
        // A StopOffer may overtake a Subscribe that was sound when it was sent.
        if (!service.offer.confirmedSpans().empty() && !anyContains(service.offer.spansUntil(at.time + 1), at.time))
            subscription.refusedProblems.insert({EntryProblem::Kind::OfferEnded});
        return;
    }
    subscription.lastAck = at;
    subscription.ttl = context.entry.ttl;
    subscription.expiryIsSettled = false;
    subscription.stoppedBy.reset();
    if (subscription.lease.renew(at.time, context.entry.ttl)) {
        m_state.hosts[context.sender].interruptions.push_back(
            {at.time, context.entry.service,
             subscription.endpoints.empty() ? client : subscription.endpoints.front().endpoint.address});
    }
    if (const std::vector<TransportEndpoint> groups =
            endpointsOf(context.discovery, context.entry, OptionRole::Multicast);
        !groups.empty())
        subscription.multicast = groups.front().endpoint;
}

} // namespace reprowire::analysis::someip
