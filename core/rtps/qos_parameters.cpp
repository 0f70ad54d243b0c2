#include "core/rtps/parameters.h"

#include "core/rtps/building.h"
#include "core/rtps/qos_kinds.h"

#include <utility>

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

U32 kindField(std::string_view name, std::string_view label, const ValueNames& names)
{
    return {name, label, Hex, {.names = names, .caption = Caption::Summary, .initial = names.front().value}};
}

I32 limitField(std::string_view name, std::string_view label)
{
    return {name, label, Signed, {.names = {{UINT64_MAX, "unlimited"}}, .initial = UINT64_MAX}};
}

const U32 reliability = kindField("rtps.reliability_kind", "Kind", kinds::reliability);
const WordPair blockingTime = durationField("rtps.reliability.max_blocking_time", "Longest blocking time");

void walkReliability(Cursor& cursor, Announcement& to)
{
    to.qos.reliability = std::min(cursor.read(reliability), Qos::reliable);
    if (cursor.reshaping() || cursor.has(blockingTime))
        cursor.read(blockingTime);
}

const WordPair cleanupDelay = durationField("rtps.durability.service_cleanup_delay", "Cleanup delay");
const U32 serviceHistory = kindField("rtps.durability_service.history_kind", "History kind", kinds::history);
const I32 serviceDepth{"rtps.durability_service.history_depth", "History depth", Signed, {.initial = 1}};
const std::array serviceLimits{
    limitField("rtps.durability_service.max_samples", "Most samples"),
    limitField("rtps.durability_service.max_instances", "Most instances"),
    limitField("rtps.durability_service.max_samples_per_instance", "Most samples per instance")};

void walkDurabilityService(Cursor& cursor, Announcement& /*to*/)
{
    cursor.read(cleanupDelay);
    cursor.read(serviceHistory);
    cursor.read(serviceDepth);
    for (const I32& limit : serviceLimits)
        cursor.read(limit);
}

const std::array resourceLimits{
    limitField("rtps.resource_limit.max_samples", "Most samples"),
    limitField("rtps.resource_limit.max_instances", "Most instances"),
    limitField("rtps.resource_limit.max_samples_per_instance", "Most samples per instance")};

void walkResourceLimits(Cursor& cursor, Announcement& /*to*/)
{
    for (const I32& limit : resourceLimits)
        cursor.read(limit);
}

const U32 liveliness = kindField("rtps.liveliness.kind", "Kind", kinds::liveliness);
const WordPair livelinessLease = durationField("rtps.liveliness.lease_duration", "Lease duration");

void walkLiveliness(Cursor& cursor, Announcement& to)
{
    to.qos.liveliness = {cursor.read(liveliness), walkDuration(cursor, livelinessLease, to.vendor)};
}

const U32 accessScope = kindField("rtps.presentation.access_scope", "Access scope", kinds::presentation);
const U8 coherentAccess{"rtps.presentation.coherent_access", "Coherent access", Flag};
const U8 orderedAccess{"rtps.presentation.ordered_access", "Ordered access", Flag};

void walkPresentation(Cursor& cursor, Announcement& to)
{
    to.qos.presentation = {cursor.read(accessScope), cursor.read(coherentAccess) != 0, cursor.read(orderedAccess) != 0};
}

const Group partitions{"rtps.param.partitions", "Partitions", {.caption = Caption::Summary}};
const Octets partition = textField("rtps.param.partition", "Name");

void walkPartitions(Cursor& cursor, Announcement& to)
{
    std::vector<std::string>& names = to.qos.partitions.emplace();
    walkSequence(cursor, partitions, stringGroup, [&] {
        const auto group = cursor.group(stringGroup);
        names.emplace_back(walkString(cursor, partition));
    });
}

const U32 history = kindField("rtps.history.kind", "Kind", kinds::history);
const I32 historyDepth{"rtps.history_depth", "Depth", Signed, {.caption = Caption::Summary, .initial = 1}};

const Group representations{"rtps.param.data_representations", "Representations", {.caption = Caption::Summary}};
const I16 representation{"rtps.param.data_representation",
                         "Representation",
                         Signed,
                         {.names = kinds::representation, .caption = Caption::Summary}};

void walkRepresentations(Cursor& cursor, Announcement& to)
{
    std::vector<i16>& ids = to.qos.representations.emplace();
    walkSequence(cursor, representations, representation, [&] { ids.push_back(cursor.read(representation)); });
}

const U16 consistency{
    "rtps.param.type_consistency_kind",
    "Kind",
    Hex,
    {.names = {{0, "DISALLOW_TYPE_COERCION"}, {1, "ALLOW_TYPE_COERCION"}}, .caption = Caption::Summary}};
const std::array consistencyFlags{U8{"rtps.param.ignore_sequence_bounds", "Ignore sequence bounds", Flag},
                                  U8{"rtps.param.ignore_string_bounds", "Ignore string bounds", Flag},
                                  U8{"rtps.param.ignore_member_names", "Ignore member names", Flag},
                                  U8{"rtps.param.prevent_type_widening", "Prevent type widening", Flag},
                                  U8{"rtps.param.force_type_validation", "Force type validation", Flag}};

void walkTypeConsistency(Cursor& cursor, Announcement& /*to*/)
{
    cursor.read(consistency);
    // Before XTypes 1.2, this parameter had only the kind.
    if (!cursor.has(consistencyFlags.front(), consistencyFlags.size()))
        return;
    for (const U8& flag : consistencyFlags)
        cursor.read(flag);
}

const U32 durability = kindField("rtps.durability", "Kind", kinds::durability);
const U32 ownership = kindField("rtps.ownership", "Kind", kinds::ownership);
const U32 destinationOrder = kindField("rtps.destination_order", "Kind", kinds::destinationOrder);
const I32 strength{"rtps.param.strength", "Strength", Signed, {.caption = Caption::Summary}};
const I32 priority{"rtps.param.transport_priority", "Priority", Signed, {.caption = Caption::Summary}};
const WordPair deadline = durationField("rtps.deadline_period", "Period");
const WordPair latencyBudget = durationField("rtps.latency_budget.duration", "Duration");
const WordPair lifespan = durationField("rtps.lifespan", "Duration");
const WordPair separation = durationField("rtps.time_based_filter.minimum_separation", "Minimum separation");
const Octets userData{"rtps.param.userData", "User data", 0, Blob, {.caption = Caption::Summary}};
const Octets topicData{"rtps.param.topicData", "Topic data", 0, Blob, {.caption = Caption::Summary}};
const Octets groupData{"rtps.param.groupData", "Group data", 0, Blob, {.caption = Caption::Summary}};

/// The ids of the parameters that are also built below.
namespace pid {
constexpr u16 durability = 0x001D;
constexpr u16 deadline = 0x0023;
constexpr u16 latencyBudget = 0x0027;
constexpr u16 liveliness = 0x001B;
constexpr u16 ownership = 0x001F;
constexpr u16 ownershipStrength = 0x0006;
constexpr u16 destinationOrder = 0x0025;
constexpr u16 partition = 0x0029;
constexpr u16 history = 0x0040;
constexpr u16 dataRepresentation = 0x0073;
constexpr u16 reliability = 0x001A;
} // namespace pid

using A = Announcement;

constexpr auto table = std::to_array<Parameter>({
    {pid::durability, "PID_DURABILITY", [](Cursor& cursor, A& to) { to.qos.durability = cursor.read(durability); }},
    {0x001E, "PID_DURABILITY_SERVICE", walkDurabilityService},
    {pid::deadline, "PID_DEADLINE",
     [](Cursor& cursor, A& to) { to.qos.deadline = walkDuration(cursor, deadline, to.vendor); }},
    {pid::latencyBudget, "PID_LATENCY_BUDGET",
     [](Cursor& cursor, A& to) { to.qos.latencyBudget = walkDuration(cursor, latencyBudget, to.vendor); }},
    {pid::liveliness, "PID_LIVELINESS", walkLiveliness},
    {pid::ownership, "PID_OWNERSHIP", [](Cursor& cursor, A& to) { to.qos.ownership = cursor.read(ownership); }},
    {pid::ownershipStrength, "PID_OWNERSHIP_STRENGTH",
     [](Cursor& cursor, A& to) { to.qos.ownershipStrength = cursor.read(strength); }},
    {pid::destinationOrder, "PID_DESTINATION_ORDER",
     [](Cursor& cursor, A& to) { to.qos.destinationOrder = cursor.read(destinationOrder); }},
    {0x0021, "PID_PRESENTATION", walkPresentation},
    {pid::partition, "PID_PARTITION", walkPartitions},
    {0x002B, "PID_LIFESPAN",
     [](Cursor& cursor, A& to) { to.qos.lifespan = walkDuration(cursor, lifespan, to.vendor); }},
    {0x0004, "PID_TIME_BASED_FILTER",
     [](Cursor& cursor, A& to) { to.qos.minimumSeparation = walkDuration(cursor, separation, to.vendor); }},
    {pid::history, "PID_HISTORY",
     [](Cursor& cursor, A& to) {
         to.qos.history = {cursor.read(history), cursor.read(historyDepth)};
     }},
    {0x0041, "PID_RESOURCE_LIMITS", walkResourceLimits},
    {0x0049, "PID_TRANSPORT_PRIORITY", [](Cursor& cursor, A&) { cursor.read(priority); }},
    {0x002C, "PID_USER_DATA", [](Cursor& cursor, A& to) { append(to.userData, walkOctets(cursor, userData)); }},
    {0x002E, "PID_TOPIC_DATA", [](Cursor& cursor, A&) { walkOctets(cursor, topicData); }},
    {0x002D, "PID_GROUP_DATA", [](Cursor& cursor, A&) { walkOctets(cursor, groupData); }},
    {pid::dataRepresentation, "PID_DATA_REPRESENTATION", walkRepresentations},
    {0x0074, "PID_TYPE_CONSISTENCY", walkTypeConsistency},
    {pid::reliability, "PID_RELIABILITY", walkReliability},
});

} // namespace

std::span<const Parameter> qosParameters()
{
    return table;
}

Nodes makeQosParameters(const Qos& qos)
{
    Nodes parameters;
    const auto add = [&](u16 id, Nodes fields) { parameters.push_back(makeParameter(id, std::move(fields))); };
    if (qos.reliability)
        add(pid::reliability, {leafNode(reliability, *qos.reliability), makeDuration(blockingTime, 100 * millisecond)});
    if (qos.durability)
        add(pid::durability, {leafNode(durability, *qos.durability)});
    if (qos.history)
        add(pid::history, {leafNode(history, qos.history->kind), leafNode(historyDepth, qos.history->depth)});
    if (qos.liveliness)
        add(pid::liveliness,
            {leafNode(liveliness, qos.liveliness->kind), makeDuration(livelinessLease, qos.liveliness->lease)});
    if (qos.destinationOrder)
        add(pid::destinationOrder, {leafNode(destinationOrder, *qos.destinationOrder)});
    if (qos.representations) {
        Nodes ids;
        for (const i16 id : *qos.representations)
            ids.push_back(leafNode(representation, id));
        add(pid::dataRepresentation, {groupNode(representations, std::move(ids))});
    }
    if (qos.deadline)
        add(pid::deadline, {makeDuration(deadline, *qos.deadline)});
    if (qos.latencyBudget)
        add(pid::latencyBudget, {makeDuration(latencyBudget, *qos.latencyBudget)});
    if (qos.ownership)
        add(pid::ownership, {leafNode(ownership, *qos.ownership)});
    if (qos.ownershipStrength)
        add(pid::ownershipStrength, {leafNode(strength, *qos.ownershipStrength)});
    if (qos.partitions) {
        Nodes names;
        for (const std::string& name : *qos.partitions)
            names.push_back(groupNode(stringGroup, {textNode(partition, name)}));
        add(pid::partition, {groupNode(partitions, std::move(names))});
    }
    return parameters;
}

} // namespace reprowire::rtps
