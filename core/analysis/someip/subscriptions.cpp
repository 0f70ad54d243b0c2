#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

SubscriberRecord::State stateOfSubscription(const Subscription& subscription, Nanoseconds now)
{
    using enum SubscriberRecord::State;
    if (subscription.lease.holdsAt(now))
        return Subscribed;
    if (subscription.unsubscribed)
        return Unsubscribed;
    if (subscription.refused)
        return Refused;
    if (!subscription.lease.hasBegun())
        return NotAnswered;
    return subscription.lease.isEnded() ? Ended : Expired;
}

std::set<u16> grantedEventgroups(const ServiceInstance& instance)
{
    std::set<u16> groups;
    for (const auto& [id, subscription] : instance.subscriptions) {
        if (subscription.lease.hasBegun())
            groups.insert(id.first);
    }
    return groups;
}

} // namespace

void reportSubscriptions(SomeIpReporter& reporter, const ServiceInstance& instance)
{
    ReportBuilder& builder = reporter.builder;
    SystemRecords& records = builder.records();
    const DisplayNames names = builder.names();
    ServiceRecord& service = reporter.recordOf(instance);
    for (const auto& [id, subscription] : instance.subscriptions) {
        const auto& [groupId, client] = id;
        // The subscriptions are sorted by eventgroup.
        if (service.eventgroups.empty() || service.eventgroups.back()->id != groupId)
            service.eventgroups.push_back(&records.eventgroups.emplace_back(EventgroupRecord{&service, groupId}));
        EventgroupRecord& group = records.eventgroups.back();
        Lane lane(
            phrase("{} subscribes to {} group {}", names.host(client), names.service(service), names.eventgroup(group)),
            subscription.track);
        lane.spans = subscription.lease.spansUntil(builder.end());
        const SubscriberRecord* record = &records.subscribers.emplace_back(
            SubscriberRecord{&group, client, stateOfSubscription(subscription, builder.end()), subscription.endpoints,
                             subscription.multicast, subscription.refusals.count, builder.addLane(std::move(lane))});
        group.subscribers.push_back(record);
        reporter.subscribers.emplace(&subscription, record);
        reporter.recordOf(client);

        if (subscription.refusals)
            builder.add(SubscriptionRefused{subscription.refusedProblems, subscription.lease.hasBegun(),
                                            grantedEventgroups(instance)},
                        record, subscription.refusals);
        if (subscription.unanswered)
            builder.doubtIfFramesDropped(builder.add(SubscriptionUnanswered{}, record, subscription.unanswered));
    }
}

} // namespace reprowire::analysis::someip
