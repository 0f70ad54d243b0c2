#include "core/analysis/rules.h"
#include "core/analysis/services/scene.h"
#include "core/wire/text.h"

namespace reprowire::analysis::services {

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
std::vector<std::string> grantedGroups(const Instance& instance, const index::Names& names)
{
    std::set<std::string> groups;
    for (const auto& [who, subscription] : instance.subscriptions) {
        if (subscription.lease.hasBegun())
            groups.insert(names.eventgroup(instance.key.service, who.first));
    }
    return {groups.begin(), groups.end()};
}

void judge(Scene& scene, const Instance& instance, const std::pair<u16, net::IpAddress>& who, const std::string& about)
{
    const Subscription& subscription = instance.subscriptions.at(who);
    if (!subscription.refusals && !subscription.unanswered)
        return;
    Survey& survey = scene.survey;
    const std::string name = scene.nameOf(instance);
    const std::string server = scene.host(instance.key.host);
    const std::string what = phrase("the subscription of {} to eventgroup {}", scene.host(who.second),
                                    survey.names.eventgroup(instance.key.service, who.first));
    Facts subject = subjectOf(instance);
    subject.push_back(fact::id("eventgroup", {}, who.first));
    subject.push_back(fact::text("client", {}, who.second.text()));
    if (subscription.refusals) {
        const std::vector<std::string> granted = grantedGroups(instance, survey.names);
        const std::string why =
            !subscription.reasons.empty()
                ? translated("It may be because ") + joined(subscription.reasons, translated(", or "))
            : subscription.lease.hasBegun()
                ? translated("The wire shows no reason, and it was granted at another time")
                : translated(
                      "The wire shows no reason, so the server may not know that eventgroup, or may deny access") +
                      (granted.empty() ? "" : translated("; it grants ") + listed(granted));
        survey.add({&rule::subscriptionRefused,
                    phrase("{}: {} refused {}, {}. {}.", name, server, what, times(subscription.refusals.count), why),
                    subscription.refusals, about, subject});
    }
    if (subscription.unanswered)
        survey.add({&rule::subscriptionUnanswered,
                    phrase("{}: {} left {} unanswered {}, with neither Ack nor Nack before its next Offer.{}", name,
                           server, what, times(subscription.unanswered.count), survey.dropCaveat()),
                    subscription.unanswered, about, subject});
}

} // namespace

void describeSubscriptions(Scene& scene, const Instance& instance, ItemId parent)
{
    Survey& survey = scene.survey;
    for (const auto& [who, subscription] : instance.subscriptions) {
        const auto& [group, client] = who;
        const std::string groupKey = fmt::format("{} group {}", keyOf(instance), group);
        const std::string filter = fmt::format("someipsd.entry.serviceid == 0x{:04x} and someipsd.entry.instanceid == "
                                               "{} and someipsd.entry.eventgroupid == 0x{:04x}",
                                               instance.key.service, instance.key.id, group);
        const ItemId groupItem = survey.add(
            parent, {.kind = Item::Kind::Eventgroup,
                     .key = groupKey,
                     .title = translated("Eventgroup ") + survey.names.eventgroup(instance.key.service, group),
                     .facts = {fact::id("eventgroup", "Eventgroup", group)},
                     .filter = filter});
        Lane lane(phrase("{} subscribes to {} group {}", scene.host(client), scene.nameOf(instance),
                         survey.names.eventgroup(instance.key.service, group)),
                  subscription.track);
        lane.spans = subscription.lease.spansUntil(survey.end());
        const LaneId laneId = survey.add(std::move(lane));
        std::vector<std::string> ports;
        for (const Port& port : subscription.ports)
            ports.push_back(port.text());
        const std::string key = groupKey + " by " + client.text();
        const std::string_view state = stateOf(subscription, survey.end());
        survey.add(groupItem, {.kind = Item::Kind::Subscriber,
                               .key = key,
                               .title = translated("Subscriber ") + scene.host(client),
                               .remark = std::string(state),
                               .facts = {fact::text("host", "Host", client.text()), fact::text("state", "State", state),
                                         fact::list("endpoints", "Endpoints", ports),
                                         fact::text("multicast", "Multicast",
                                                    subscription.multicast ? subscription.multicast->text() : ""),
                                         fact::count("refusals", "Refusals", subscription.refusals.count)},
                               .filter = filter + " and " + hostFilter(client),
                               .lanes = {laneId, survey.item(parent).lanes.front()},
                               .nameable = client.text()});
        survey.item(scene.hostItem(client)).lanes.push_back(laneId);
        judge(scene, instance, who, key);
    }
}

} // namespace reprowire::analysis::services
