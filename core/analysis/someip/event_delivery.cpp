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
    for (const Provider* provider : reporter.providersOf(instance)) {
        for (const auto& [eventId, event] : provider->events) {
            for (const auto& [flow, stream] : event.streams) {
                if (id.value_or(eventId) == eventId && reaches(stream, client, subscription))
                    first = std::min(first, stream.first().time);
            }
        }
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

struct Subscriber {
    net::IpAddress client;
    const Subscription* subscription;
};

std::vector<Subscriber> subscribersOf(const ServiceInstance& instance, const EventStream& stream)
{
    std::vector<Subscriber> all;
    for (const auto& [id, subscription] : instance.subscriptions) {
        if (subscription.lease.hasBegun() && reaches(stream, id.second, subscription))
            all.push_back({id.second, &subscription});
    }
    return all;
}

/// The wire does not say which eventgroup has the event. So the result is the time until which all subscriptions were
/// renewed that held at the last event.
std::optional<Nanoseconds> renewedUntil(const std::vector<Subscriber>& subscribers, Nanoseconds lastEvent,
                                        Nanoseconds end)
{
    Nanoseconds until = never;
    for (const auto& [client, subscription] : subscribers) {
        const std::vector<Period> spans = subscription->lease.spansUntil(end);
        for (std::size_t i = 0; i < spans.size(); ++i) {
            if (spans[i].contains(lastEvent))
                until = std::min(until, subscription->lease.confirmedSpans()[i].end);
        }
    }
    return until == never ? std::nullopt : std::optional(until);
}

/// A server may change between unicast and multicast, and a client may change its port or its connection.
bool continuesElsewhere(const SomeIpReporter& reporter, const ServiceInstance& instance, u16 id,
                        const EventStream& stream)
{
    const net::IpAddress& to = stream.flow.destination.address;
    return std::ranges::any_of(reporter.providersOf(instance), [&](const Provider* provider) {
        const auto event = provider->events.find(id);
        return event != provider->events.end() && std::ranges::any_of(event->second.streams, [&](const auto& entry) {
                   const net::IpAddress& other = entry.second.flow.destination.address;
                   return entry.second.last().time > stream.last().time &&
                          (other == to || other.isMulticast() || to.isMulticast());
               });
    });
}

} // namespace

void checkFirstEvents(SomeIpReporter& reporter, const ServiceInstance& instance, const Subscription& subscription)
{
    if (!subscription.lastAck)
        return;
    checkInitialValues(reporter, instance, subscription);
    const Period& renewed = subscription.lease.confirmedSpans().back();
    if (renewed.length() < 2 * second || firstEventFor(reporter, instance, subscription, std::nullopt))
        return;
    Evidence evidence;
    evidence.add(renewed, {subscription.lastAck->row});
    const SubscriberRecord* record = reporter.subscribers.at(&subscription);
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
    const std::vector<Subscriber> subscribers =
        provider.instance ? subscribersOf(*provider.instance, stream) : std::vector<Subscriber>();
    if (subscribers.empty())
        return;
    const Moment last = stream.last();
    const Nanoseconds cycle = stream.meter.cycle();
    const std::optional<Nanoseconds> until = renewedUntil(subscribers, last.time, builder.end());
    // A short burst is not a cycle.
    const bool hadCycle =
        stream.isCyclic() && stream.meter.count() >= 10 && last.time - stream.first().time >= second / 2;
    if (hadCycle && until && *until - last.time > std::max(missedCycles * cycle, second) &&
        !continuesElsewhere(reporter, *provider.instance, record.member->id, stream)) {
        Evidence evidence;
        evidence.add({last.time, *until}, {last.row, subscribers.front().subscription->lastAck.value_or(last).row});
        builder.doubtIfFramesDropped(builder.add(EventsStopped{cycle}, &record, evidence));
    }

    Moment ended;
    Nanoseconds grace = second;
    for (const auto& [client, subscription] : subscribers) {
        if (const Nanoseconds end = subscription->lease.spansUntil(builder.end()).back().end; end > ended.time)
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
