#include "core/peers/dds/announcing.h"

#include "core/rtps/payload.h"
#include "core/rtps/qos_matching.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::peers::dds {

namespace {

/// A choice has its words in the order of their numbers on the wire.
std::string wordFor(std::string_view key, u32 number)
{
    const std::vector<std::string_view>& words = compose::actionNamed("writer").setting(key)->words;
    return std::string(words[std::min<std::size_t>(number, words.size() - 1)]);
}

} // namespace

Announced announce(const yaml::Item& parameters)
{
    wire::Node tree =
        dataDraft(compose::Format::Rtps,
                  keysOf(fmt::format("{{writer: {}}}", rtps::entity::publicationsWriter))
                      .add("payload", yaml::Item().add("encapsulation", "PL_CDR_LE").add("parameters", parameters)))
            .tree();
    const Bytes payload = payloadIn(tree);
    return {payload, announcementIn({.writer = {{}, rtps::entity::publicationsWriter}, .payload = payload})
                         .value_or(rtps::Announcement())};
}

Announced announceEndpoint(const rtps::Guid& guid, const Settings& settings, const std::string& type,
                           std::string_view representations)
{
    const auto duration = [&](const char* key) {
        return settings.has(key) ? exactDurationText(settings.pause(key)) : "infinite";
    };
    const std::optional<u32> depth = settings.number<u32>("history");
    std::vector<std::string> partitions;
    const std::string names = settings.text("partitions");
    for (const std::string_view name : split(names, ','))
        partitions.push_back(yamlString(name));
    std::string list = fmt::format(
        "PID_ENDPOINT_GUID: \"{}\", PID_PARTICIPANT_GUID: \"{}\", PID_TOPIC_NAME: {}, PID_TYPE_NAME: {}, "
        "PID_RELIABILITY: {{kind: {}, longest_blocking_time: 100ms}}, PID_DURABILITY: {}, PID_HISTORY: {{kind: {}, "
        "depth: {}}}, "
        "PID_LIVELINESS: {{kind: {}, lease_duration: {}}}, PID_DESTINATION_ORDER: {}, PID_DATA_REPRESENTATION: [{}]",
        guid.text(), rtps::Guid{guid.prefix, rtps::entity::participant}.text(), yamlString(settings.text("topic")),
        yamlString(type), settings.is("reliability", "best_effort") ? rtps::Qos::bestEffort : rtps::Qos::reliable,
        settings.text("durability"), depth ? 0 : 1, depth.value_or(1), settings.text("liveliness"),
        duration("liveliness_lease"), settings.text("destination_order"), representations);
    for (const auto& [key, parameter] :
         {std::pair("deadline", "PID_DEADLINE"), {"latency_budget", "PID_LATENCY_BUDGET"}})
        list += settings.has(key) ? fmt::format(", {}: {}", parameter, duration(key)) : "";
    for (const auto& [key, parameter] :
         {std::pair("ownership", "PID_OWNERSHIP"), {"strength", "PID_OWNERSHIP_STRENGTH"}})
        list += settings.has(key) ? fmt::format(", {}: {}", parameter, settings.text(key)) : "";
    list += partitions.empty() ? "" : fmt::format(", PID_PARTITION: [{}]", joined(partitions, ", "));
    yaml::Item parameters = keysOf('[' + list + ']');
    if (const yaml::Item* more = settings.tree("parameters")) {
        if (more->kind != yaml::Item::Kind::List)
            throw StepError{"parameters: give a list, as in [PID_USER_DATA: 0102]"};
        parameters.children.insert(parameters.children.end(), more->children.begin(), more->children.end());
    }
    return announce(parameters);
}

yaml::Item settingsOf(const rtps::Guid& guid, const rtps::Announcement& said)
{
    const rtps::Qos& qos = said.qos;
    yaml::Item settings;
    settings.add("topic", said.topic)
        .add("type", said.type)
        .add("keyed", rtps::entity::isKeyed(guid.entity) ? "true" : "false");
    settings.add("reliability",
                 wordFor("reliability", rtps::isReliable(said, rtps::entity::isWriter(guid.entity)) ? 1 : 0));
    const rtps::Qos::Liveliness liveliness = qos.liveliness.value_or(rtps::Qos::Liveliness());
    for (const auto& [key, number] : {std::pair("durability", qos.durability.value_or(0)),
                                      {"liveliness", liveliness.kind},
                                      {"ownership", qos.ownership.value_or(0)},
                                      {"destination_order", qos.destinationOrder.value_or(0)}}) {
        if (number != 0)
            settings.add(key, wordFor(key, number));
    }
    for (const auto& [key, pause] : {std::pair("deadline", qos.deadline.value_or(0)),
                                     {"latency_budget", qos.latencyBudget.value_or(0)},
                                     {"liveliness_lease", liveliness.lease}}) {
        if (pause > 0 && pause != rtps::infiniteDuration)
            settings.add(key, exactDurationText(pause));
    }
    if (qos.history && qos.history->kind == 0 && qos.history->depth > 0)
        settings.add("history", std::to_string(qos.history->depth));
    if (qos.ownershipStrength.value_or(0) > 0)
        settings.add("strength", std::to_string(qos.ownershipStrength.value_or(0)));
    if (qos.partitions && !qos.partitions->empty())
        settings.add("partitions", joined(*qos.partitions, ", "));
    if (rtps::entity::isWriter(guid.entity))
        settings.add("representation",
                     qos.representations && !qos.representations->empty() && qos.representations->front() == 2
                         ? "xcdr2"
                         : "xcdr1");
    if (const rtps::Qos::Presentation shown = qos.presentation.value_or(rtps::Qos::Presentation());
        shown != rtps::Qos::Presentation())
        settings.add(
            "parameters",
            keysOf(fmt::format("[PID_PRESENTATION: {{access_scope: {}, coherent_access: {}, ordered_access: {}}}]",
                               shown.scope, shown.coherent, shown.ordered)));
    return settings;
}

std::optional<rtps::Announcement> announcementIn(const rtps::Submessage& data)
{
    std::optional<rtps::Announcement> said;
    wire::Cursor cursor(data.payload);
    rtps::walkPayload(cursor, data, said);
    return cursor.errorCount() == 0 ? said : std::nullopt;
}

} // namespace reprowire::peers::dds
