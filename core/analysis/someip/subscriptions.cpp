#include "core/analysis/rules.h"
#include "core/analysis/someip/reporter.h"
#include "core/util/text.h"

namespace reprowire::analysis::someip {

namespace {

std::string_view stateOf(const Subscription& subscription, Nanoseconds now)
{
    if (subscription.lease.holdsAt(now))
        return "subscribed";
    if (subscription.left || subscription.refused)
        return subscription.left ? "unsubscribed" : "refused";
    return !subscription.lease.hasBegun() ? "not answered" : subscription.lease.isEnded() ? "ended" : "expired";
}

/// The eventgroups of an instance that the server has granted to anyone.
std::vector<std::string> grantedGroups(const Instance& instance, const index::DecodeSettings& names)
{
    std::set<std::string> groups;
    for (const auto& [who, subscription] : instance.subscriptions) {
        if (subscription.lease.hasBegun())
            groups.insert(names.eventgroup(instance.key.service, who.first));
    }
    return {groups.begin(), groups.end()};
}

void judge(SomeIpReporter& reporter, const Instance& instance, const std::pair<u16, net::IpAddress>& who,
           const std::string& about)
{
    const Subscription& subscription = instance.subscriptions.at(who);
    if (!subscription.refusals && !subscription.unanswered)
        return;
    ReportBuilder& builder = reporter.builder;
    const std::string name = reporter.nameOf(instance);
    const std::string server = reporter.host(instance.key.host);
    const std::string what = phrase("the subscription of {} to eventgroup {}", reporter.host(who.second),
                                    builder.names.eventgroup(instance.key.service, who.first));
    Properties subject = subjectOf(instance);
    subject.push_back(property::id("eventgroup", {}, who.first));
    subject.push_back(property::text("client", {}, who.second.text()));
    if (subscription.refusals) {
        const std::vector<std::string> granted = grantedGroups(instance, builder.names);
        const std::string why =
            !subscription.reasons.empty()
                ? translated("It may be because ") + joined(subscription.reasons, translated(", or "))
            : subscription.lease.hasBegun()
                ? translated("The wire shows no reason, and it was granted at another time")
                : translated(
                      "The wire shows no reason, so the server may not know that eventgroup, or may deny access") +
                      (granted.empty() ? "" : translated("; it grants ") + listed(granted));
        builder.add({&rule::subscriptionRefused,
                     phrase("{}: {} refused {}, {}. {}.", name, server, what, times(subscription.refusals.count), why),
                     subscription.refusals, about, subject});
    }
    if (subscription.unanswered)
        builder.add({&rule::subscriptionUnanswered,
                     phrase("{}: {} left {} unanswered {}, with neither Ack nor Nack before its next Offer.{}", name,
                            server, what, times(subscription.unanswered.count), builder.dropCaveat()),
                     subscription.unanswered, about, subject});
}

} // namespace

void describeSubscriptions(SomeIpReporter& reporter, const Instance& instance, SystemNodeId parent)
{
    ReportBuilder& builder = reporter.builder;
    for (const auto& [who, subscription] : instance.subscriptions) {
        const auto& [group, client] = who;
        const std::string groupKey = fmt::format("{} group {}", keyOf(instance), group);
        const std::string filter = fmt::format("someipsd.entry.serviceid == 0x{:04x} and someipsd.entry.instanceid == "
                                               "{} and someipsd.entry.eventgroupid == 0x{:04x}",
                                               instance.key.service, instance.key.id, group);
        const SystemNodeId groupItem = builder.add(
            parent, {.kind = SystemNode::Kind::Eventgroup,
                     .key = groupKey,
                     .title = translated("Eventgroup ") + builder.names.eventgroup(instance.key.service, group),
                     .properties = {property::id("eventgroup", "Eventgroup", group)},
                     .filter = filter});
        Lane lane(phrase("{} subscribes to {} group {}", reporter.host(client), reporter.nameOf(instance),
                         builder.names.eventgroup(instance.key.service, group)),
                  subscription.track);
        lane.spans = subscription.lease.spansUntil(builder.end());
        const LaneId laneId = builder.add(std::move(lane));
        std::vector<std::string> ports;
        for (const Port& port : subscription.ports)
            ports.push_back(port.text());
        const std::string key = groupKey + " by " + client.text();
        const std::string_view state = stateOf(subscription, builder.end());
        builder.add(
            groupItem,
            {.kind = SystemNode::Kind::Subscriber,
             .key = key,
             .title = translated("Subscriber ") + reporter.host(client),
             .remark = std::string(state),
             .properties = {property::text("host", "Host", client.text()), property::text("state", "State", state),
                            property::list("endpoints", "Endpoints", ports),
                            property::text("multicast", "Multicast",
                                           subscription.multicast ? subscription.multicast->text() : ""),
                            property::count("refusals", "Refusals", subscription.refusals.count)},
             .filter = filter + " and " + hostFilter(client),
             .lanes = {laneId, builder.item(parent).lanes.front()},
             .nameable = client.text()});
        builder.item(reporter.hostItem(client)).lanes.push_back(laneId);
        judge(reporter, instance, who, key);
    }
}

} // namespace reprowire::analysis::someip
