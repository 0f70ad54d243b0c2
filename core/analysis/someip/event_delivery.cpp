// Compares the events on the wire with the subscriptions that ask for them.

#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"
#include "core/index/loaded_definitions.h"

namespace reprowire::analysis::someip {

namespace {

bool reaches(const EventStream& stream, const net::IpAddress& client, const Subscription& subscription)
{
    const net::Endpoint& to = stream.flow.destination;
    return to.address == client || to == subscription.multicast ||
           std::ranges::any_of(subscription.endpoints,
                               [&](const TransportEndpoint& named) { return named.endpoint.address == to.address; });
}

/// The time of the first event that was sent to the subscriber. Without an id, any event counts.
std::optional<Nanoseconds> firstEventFor(const SomeIpReporter& reporter, const ServiceInstance& instance,
                                         const Subscription& subscription, std::optional<u16> id)
{
    const net::IpAddress& client = reporter.subscribers.at(&subscription)->host;
    Nanoseconds first = never;
    for (const SentEvent* event : reporter.eventsOf(&instance).near(client, subscription)) {
        if (id.value_or(event->id) == event->id && reaches(*event->stream, client, subscription))
            first = std::min(first, event->stream->first().time);
    }
    return first == never ? std::nullopt : std::optional(first);
}

/// The events that the definitions put into the subscriber's eventgroup. If a service has only one, it has all events.
std::vector<const types::Operation*> definedEventsFor(const ReportBuilder& builder, const SubscriberRecord& subscriber)
{
    std::vector<const types::Operation*> events;
    const index::LoadedDefinitionsPtr& definitions = builder.settings().loadedDefinitions;
    const EventgroupRecord& group = *subscriber.eventgroup;
    for (const types::Service& service :
         definitions ? std::span(definitions->definitions().services) : std::span<const types::Service>()) {
        if (service.id != group.service->id || (service.major && group.service->major != service.major))
            continue;
        const bool isOnlyGroup = service.eventgroups.size() == 1 && service.eventgroups.contains(group.id);
        for (const types::Operation& operation : service.operations) {
            if (operation.isEvent() &&
                (operation.eventgroups.empty() ? isOnlyGroup : operation.eventgroups.contains(group.id)) &&
                std::ranges::count(events, operation.id, &types::Operation::id) == 0)
                events.push_back(&operation);
        }
    }
    return events;
}

void checkInitialValues(SomeIpReporter& reporter, const ServiceInstance& instance, const Subscription& subscription)
{
    ReportBuilder& builder = reporter.builder;
    const Period granted = subscription.lease.spansUntil(builder.end()).front();
    if (!subscription.start || granted.length() <= second)
        return;
    const SubscriberRecord* record = reporter.subscribers.at(&subscription);
    for (const types::Operation* event : definedEventsFor(builder, *record)) {
        const types::Operation& operation = *event;
        if (operation.kind != types::Operation::Kind::Notifier)
            continue;
        const std::optional<Nanoseconds> first = firstEventFor(reporter, instance, subscription, operation.id);
        if (first && *first <= granted.begin + second)
            continue;
        InitialValueMissing missing{operation.fieldName};
        if (first)
            missing.delay = *first - subscription.start->time;
        Evidence evidence;
        evidence.add({subscription.start->time, first.value_or(granted.end)}, {subscription.start->row});
        builder.doubtIfFramesDropped(builder.add(std::move(missing), record, evidence, std::to_string(operation.id)));
    }
}

std::vector<const Subscription*> subscriptionsFor(const InstanceEvents& events, const EventStream& stream)
{
    std::vector<const Subscription*> all;
    for (const auto& [eventgroup, client, subscription] : events.subscribersNear(stream.flow.destination.address)) {
        if (subscription->lease.hasBegun() && reaches(stream, client, *subscription))
            all.push_back(subscription);
    }
    return all;
}

/// The wire does not say which eventgroup has the event. So the result is the time until which all subscriptions were
/// renewed that held at the last event.
std::optional<Nanoseconds> renewedUntil(const std::vector<const Subscription*>& subscriptions, Nanoseconds lastEvent)
{
    Nanoseconds until = never;
    for (const Subscription* subscription : subscriptions)
        until = std::min(until, subscription->lease.lastRenewalOfSpanAt(lastEvent).value_or(never));
    return until == never ? std::nullopt : std::optional(until);
}

/// A server may change between unicast and multicast, and a client may change its port or its connection.
bool continuesElsewhere(const SomeIpReporter& reporter, const ServiceInstance& instance, u16 id,
                        const EventStream& stream)
{
    const net::IpAddress& to = stream.flow.destination.address;
    return std::ranges::any_of(reporter.eventsOf(&instance).all(), [&](const SentEvent& event) {
        const net::IpAddress& other = event.stream->flow.destination.address;
        return event.id == id && event.stream->last().time > stream.last().time &&
               (other == to || other.isMulticast() || to.isMulticast());
    });
}

} // namespace

void checkFirstEvents(SomeIpReporter& reporter, const ServiceInstance& instance, const Subscription& subscription)
{
    const SubscriberRecord* record = reporter.subscribers.at(&subscription);
    if (!subscription.lastAck || reporter.isEncrypted(instance, record->host))
        return;
    checkInitialValues(reporter, instance, subscription);
    const Period& renewed = subscription.lease.confirmedSpans().back();
    if (renewed.length() < 2 * second || firstEventFor(reporter, instance, subscription, std::nullopt))
        return;
    Evidence evidence;
    evidence.add(renewed, {subscription.lastAck->row});
    NoEvents values;
    for (const types::Operation* event : definedEventsFor(reporter.builder, *record)) {
        if (const Nanoseconds cycle = event->cycle.value_or(never); cycle < renewed.length() / 2)
            values = {event->name, cycle};
    }
    Finding& finding = reporter.builder.add(values, record, evidence);
    if (values.cycle > 0) {
        finding.severity = Severity::Warning;
        reporter.builder.doubtIfFramesDropped(finding);
    }
}

void checkLastEvent(SomeIpReporter& reporter, const Provider& provider, const EventStream& stream,
                    const StreamRecord& record)
{
    constexpr Nanoseconds missedCycles = 10;
    ReportBuilder& builder = reporter.builder;
    const std::vector<const Subscription*> subscriptions =
        subscriptionsFor(reporter.eventsOf(provider.instance), stream);
    if (subscriptions.empty())
        return;
    const Moment last = stream.last();
    const Nanoseconds cycle = stream.meter.cycle();
    const std::optional<Nanoseconds> until = renewedUntil(subscriptions, last.time);
    // A short burst is not a cycle.
    const bool hadCycle =
        stream.isCyclic() && stream.meter.count() >= 10 && last.time - stream.first().time >= second / 2;
    if (hadCycle && until && *until - last.time > std::max(missedCycles * cycle, second) &&
        !continuesElsewhere(reporter, *provider.instance, record.member->id, stream)) {
        Evidence evidence;
        evidence.add({last.time, *until}, {last.row, subscriptions.front()->lastAck.value_or(last).row});
        builder.doubtIfFramesDropped(builder.add(EventsStopped{cycle}, &record, evidence));
    }

    Moment ended;
    Nanoseconds grace = second;
    for (const Subscription* subscription : subscriptions) {
        if (const Nanoseconds end = subscription->lease.endUntil(builder.end()); end > ended.time)
            ended = {end, subscription->lastAck.value_or(last).row};
        // A Subscribe whose Ack the capture lacks may have been granted.
        if (subscription->lastSubscribe && !subscription->refused && subscription->lastSubscribe->time > ended.time)
            return;
        if (subscription->ttl != untilReboot)
            grace = std::max(grace, subscription->ttl * second);
    }
    if (!stream.flow.destination.address.isMulticast() && last.time - ended.time > grace) {
        Evidence evidence;
        evidence.add(ended, last);
        builder.doubtIfFramesDropped(builder.add(EventsWithoutSubscription{}, &record, evidence));
    }
}

} // namespace reprowire::analysis::someip
