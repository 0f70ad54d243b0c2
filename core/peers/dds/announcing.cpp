#include "core/peers/dds/announcing.h"

#include "core/peers/varying_message.h"
#include "core/rtps/building.h"
#include "core/rtps/payload.h"
#include "core/rtps/qos_matching.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <algorithm>
#include <utility>

namespace reprowire::peers::dds {

namespace {

constexpr u32 keepLast = 0;
constexpr u32 keepAll = 1;

/// The words of a policy's setting are in the order of their numbers on the wire.
std::string wordFor(std::string_view key, u32 number)
{
    const std::vector<std::string_view>& words = compose::actionNamed("writer").setting(key)->words;
    return std::string(words[std::min<std::size_t>(number, words.size() - 1)]);
}

/// The `writer` step has no setting for this policy, so the scenario gives the parameter itself.
yaml::Item presentationParameter(const rtps::Qos::Presentation& presentation)
{
    yaml::Item fields;
    fields.add("access_scope", std::to_string(presentation.scope))
        .add("coherent_access", presentation.coherent ? "true" : "false")
        .add("ordered_access", presentation.ordered ? "true" : "false");
    return yaml::Item().add("PID_PRESENTATION", std::move(fields));
}

} // namespace

rtps::Qos qosOfSettings(const Settings& settings)
{
    const auto duration = [&](std::string_view key) {
        return settings.has(key) ? std::optional(settings.pause(key)) : std::nullopt;
    };
    rtps::Qos qos;
    qos.reliability = settings.is("reliability", "best_effort") ? rtps::Qos::bestEffort : rtps::Qos::reliable;
    qos.durability = settings.choice<u32>("durability");
    const std::optional<i32> depth = settings.number<i32>("history");
    qos.history = {depth ? keepLast : keepAll, depth.value_or(1)};
    qos.liveliness = {settings.choice<u32>("liveliness"),
                      duration("liveliness_lease").value_or(rtps::infiniteDuration)};
    qos.destinationOrder = settings.choice<u32>("destination_order");
    qos.deadline = duration("deadline");
    qos.latencyBudget = duration("latency_budget");
    if (settings.has("ownership"))
        qos.ownership = settings.choice<u32>("ownership");
    qos.ownershipStrength = settings.number<i32>("strength");
    const std::string partitions = settings.text("partitions");
    if (const std::vector<std::string_view> names = split(partitions, ','); !names.empty())
        qos.partitions.emplace(names.begin(), names.end());
    return qos;
}

Bytes endpointPayload(const rtps::Guid& guid, std::string_view topic, const Settings& settings,
                      const EndpointDescription& description)
{
    wire::Node usersParameters;
    if (const yaml::Item* list = settings.tree("parameters")) {
        if (list->kind != yaml::Item::Kind::List)
            throw StepError{phrase("parameters: give a list, as in [PID_USER_DATA: 0102]")};
        usersParameters = readUserPart(rtps::walkDiscoveryParameters, *list);
    }
    return orThrow(
        rtps::makeDiscoveryPayload(rtps::makeEndpointParameters(guid, topic, rtps::ros::announcedName(description.type),
                                                                description.qos, description.typeInformation),
                                   usersParameters));
}

yaml::Item settingsOf(const rtps::Guid& guid, const rtps::Announcement& announcement)
{
    const rtps::Qos& qos = announcement.qos;
    const bool isWriter = rtps::entity::isWriter(guid.entity);
    yaml::Item settings;
    settings.add("topic", announcement.topic)
        .add("type", announcement.type)
        .add("keyed", rtps::entity::isKeyed(guid.entity) ? "true" : "false")
        .add("reliability", rtps::isReliable(announcement, isWriter) ? "reliable" : "best_effort");
    const rtps::Qos::Liveliness liveliness = qos.liveliness.value_or(rtps::Qos::Liveliness());
    for (const auto& [key, number] : {std::pair("durability", qos.durability.value_or(0)),
                                      {"liveliness", liveliness.kind},
                                      {"ownership", qos.ownership.value_or(0)},
                                      {"destination_order", qos.destinationOrder.value_or(0)}}) {
        if (number != 0)
            settings.add(key, wordFor(key, number));
    }
    for (const auto& [key, duration] : {std::pair("deadline", qos.deadline.value_or(0)),
                                        {"latency_budget", qos.latencyBudget.value_or(0)},
                                        {"liveliness_lease", liveliness.lease}}) {
        if (duration > 0 && duration != rtps::infiniteDuration)
            settings.add(key, exactDurationText(duration));
    }
    if (qos.history && qos.history->kind == keepLast && qos.history->depth > 0)
        settings.add("history", std::to_string(qos.history->depth));
    if (qos.ownershipStrength.value_or(0) > 0)
        settings.add("strength", std::to_string(qos.ownershipStrength.value_or(0)));
    if (qos.partitions && !qos.partitions->empty())
        settings.add("partitions", joined(*qos.partitions, ", "));
    if (isWriter)
        settings.add("representation", rtps::representationsOf(qos).front() == rtps::Qos::xcdr2 ? "xcdr2" : "xcdr1");
    if (qos.presentation && qos.presentation != rtps::Qos::Presentation())
        settings.add("parameters", yaml::Item().push(presentationParameter(*qos.presentation)));
    return settings;
}

std::optional<rtps::Announcement> announcementIn(const rtps::Submessage& data)
{
    std::optional<rtps::Announcement> announcement;
    wire::Cursor cursor(data.payload);
    rtps::walkPayload(cursor, data, announcement);
    return cursor.errorCount() == 0 ? announcement : std::nullopt;
}

} // namespace reprowire::peers::dds
