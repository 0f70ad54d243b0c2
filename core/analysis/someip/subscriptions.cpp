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

/// The number of leading bits that two addresses share.
int sharedBits(const net::IpAddress& left, const net::IpAddress& right)
{
    return left.high != right.high ? std::countl_zero(left.high ^ right.high)
                                   : 64 + std::countl_zero(left.low ^ right.low);
}

/// The subnet mask is not on the wire, so this compares a client that is always refused with one that is granted.
void checkSubnet(ReportBuilder& builder, const ServiceInstance& instance, const Subscription& refused,
                 const SubscriberRecord& record)
{
    constexpr int smallestUsualSubnet = 8;
    const net::IpAddress& server = instance.key.host;
    const int shared = sharedBits(server, record.host);
    if (!refused.refusals || refused.lease.hasBegun() || !refused.refusedProblems.empty() ||
        shared >= (server.isV4() ? 128 - smallestUsualSubnet : 64))
        return;
    for (const auto& [id, other] : instance.subscriptions) {
        if (id.first != record.eventgroup->id || !other.lastAck ||
            sharedBits(server, id.second) < shared + smallestUsualSubnet)
            continue;
        Evidence evidence = refused.refusals;
        evidence.cite(other.lastAck->row);
        builder.add(SubscriberOutsideSubnet{id.second}, &record, evidence);
        return;
    }
}

void checkRenewals(ReportBuilder& builder, const Subscription& subscription, const SubscriberRecord& record)
{
    if (subscription.expiries)
        builder.doubtIfFramesDropped(
            builder.add(SubscriptionExpired{subscription.ttl}, &record, subscription.expiries));
    Evidence offers = subscription.ignoredOffers;
    // The first repetitions of an Offer come within a fraction of a second, and a client that sleeps too is silent.
    if (!subscription.stoppedBy || offers.count < 3 || offers.span().length() < second ||
        !builder.coverage.isActiveAfter(record.host, offers.span().begin))
        return;
    offers.cite(subscription.stoppedBy->row);
    builder.doubtIfFramesDropped(builder.add(NotResubscribed{subscription.stoppedBy->time}, &record, offers));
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
                             subscription.multicast, subscription.refusals.count, builder.addLane(std::move(lane)),
                             subscription.start.has_value()});
        group.subscribers.push_back(record);
        reporter.subscribers.emplace(&subscription, record);
        reporter.recordOf(client);

        if (subscription.refusals)
            builder.add(SubscriptionRefused{subscription.refusedProblems, subscription.lease.hasBegun(),
                                            reporter.eventsOf(&instance).grantedEventgroups()},
                        record, subscription.refusals);
        if (subscription.unanswered) {
            Finding& finding =
                builder.doubtIfFramesDropped(builder.add(SubscriptionUnanswered{}, record, subscription.unanswered));
            if (builder.missesDirection(service.host, client))
                finding.addCaveat(answersNotCaptured);
        }
        checkSubnet(builder, instance, subscription, *record);
        checkRenewals(builder, subscription, *record);
        checkFirstEvents(reporter, instance, subscription);
        for (const TransportEndpoint& endpoint : subscription.endpoints) {
            if (subscription.lastSubscribe && subscription.lastAck)
                builder.announcedEndpoints.push_back(
                    {endpoint, record, subscription.lease.confirmedSpans(), subscription.lastSubscribe->row});
        }
    }
}

} // namespace reprowire::analysis::someip
