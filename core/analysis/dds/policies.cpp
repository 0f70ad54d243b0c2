#include "core/analysis/dds/policies.h"

#include "core/rtps/qos_kinds.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::dds {
namespace {

using rtps::MatchCriterion;
using rtps::Qos;
using rtps::vendor::Family;
using Side = QosRow::Side;
using Names = std::vector<std::string>;
namespace kinds = rtps::kinds;

Family familyOf(const EndpointQos& endpoint)
{
    return rtps::vendor::familyOf(endpoint.vendor);
}

std::string kindText(const wire::ValueNames& names, u64 kind)
{
    const auto found =
        std::find_if(names.begin(), names.end(), [&](const wire::ValueName& name) { return name.value == kind; });
    return found == names.end() ? phrase("kind {}", kind) : std::string(found->name);
}

std::string limitText(Nanoseconds duration)
{
    return duration == never ? translated("infinite") : durationText(duration);
}

/// A value is labelled as the default also where a stack sends it without being told to.
template <class T, class Show>
Side side(const std::optional<T>& value, const T& fallback, const Show& show)
{
    return {show(value.value_or(fallback)), value.value_or(fallback) == fallback};
}

Side kindSide(const std::optional<u32>& kind, const wire::ValueNames& names, u32 fallback = 0)
{
    return side(kind, fallback, [&](u32 value) { return kindText(names, value); });
}

Side limitSide(const std::optional<Nanoseconds>& duration, Nanoseconds fallback)
{
    return side(duration, fallback, limitText);
}

Side showType(const EndpointQos& endpoint, bool /*isWriter*/)
{
    const std::string ros = rtps::ros::typeName(endpoint.announcement.type);
    return {printable(ros.empty() ? endpoint.announcement.type : ros)};
}

Side showPartitions(const EndpointQos& endpoint, bool /*isWriter*/)
{
    const Names names = partitionsOf(endpoint.announcement.qos);
    return {fmt::format("\"{}\"", printable(joined(names, "\", \""))), names == Names{""}};
}

Side showLiveliness(const EndpointQos& endpoint, bool /*isWriter*/)
{
    return side(endpoint.announcement.qos.liveliness, {}, [](const Qos::Liveliness& value) {
        return phrase("{}, lease {}", kindText(kinds::liveliness, value.kind), limitText(value.lease));
    });
}

Side showPresentation(const EndpointQos& endpoint, bool /*isWriter*/)
{
    return side(endpoint.announcement.qos.presentation, {}, [](const Qos::Presentation& value) {
        return kindText(kinds::presentation, value.scope) + (value.coherent ? ", coherent" : "") +
               (value.ordered ? ", ordered" : "");
    });
}

Side showRepresentations(const EndpointQos& endpoint, bool /*isWriter*/)
{
    Names names;
    for (const i16 kind : representationsOf(endpoint.announcement.qos))
        names.push_back(kindText(kinds::representation, static_cast<u16>(kind)));
    return {joined(names, ", "), !endpoint.announcement.qos.representations};
}

Side showHistory(const EndpointQos& endpoint, bool /*isWriter*/)
{
    // It is no part of discovery, and only Cyclone is known to send it whenever it differs.
    if (!endpoint.announcement.qos.history && familyOf(endpoint) != Family::Cyclone)
        return {translated("not announced")};
    return side(endpoint.announcement.qos.history, {}, [](const Qos::History& value) {
        return kindText(kinds::history, value.kind) + (value.kind == 0 ? fmt::format(" {}", value.depth) : "");
    });
}

struct Policy {
    /// Absent for a policy that plays no part in matching.
    std::optional<MatchCriterion> criterion;
    std::string_view label;
    Side (*show)(const EndpointQos& endpoint, bool isWriter);
};

// clang-format off
constexpr auto policies = std::to_array<Policy>({
    {MatchCriterion::Type, "Type", showType},
    {MatchCriterion::Keyedness, "Key", [](const EndpointQos& p, bool) { return Side{rtps::entity::isKeyed(p.guid.entity) ? translated("keyed") : translated("keyless")}; }},
    {MatchCriterion::Partition, "Partition", showPartitions},
    {MatchCriterion::Reliability, "Reliability",
     [](const EndpointQos& p, bool isWriter) { return kindSide(p.announcement.qos.reliability, kinds::reliability, isWriter ? Qos::reliable : Qos::bestEffort); }},
    {MatchCriterion::Durability, "Durability", [](const EndpointQos& p, bool) { return kindSide(p.announcement.qos.durability, kinds::durability); }},
    {MatchCriterion::Deadline, "Deadline", [](const EndpointQos& p, bool) { return limitSide(p.announcement.qos.deadline, never); }},
    {MatchCriterion::LatencyBudget, "Latency budget", [](const EndpointQos& p, bool) { return limitSide(p.announcement.qos.latencyBudget, 0); }},
    {MatchCriterion::Liveliness, "Liveliness", showLiveliness},
    {MatchCriterion::Ownership, "Ownership", [](const EndpointQos& p, bool) { return kindSide(p.announcement.qos.ownership, kinds::ownership); }},
    {MatchCriterion::DestinationOrder, "Destination order",
     [](const EndpointQos& p, bool) { return kindSide(p.announcement.qos.destinationOrder, kinds::destinationOrder); }},
    {MatchCriterion::Presentation, "Presentation", showPresentation},
    {MatchCriterion::DataRepresentation, "Data representation", showRepresentations},
    {{}, "History", showHistory},
    {{}, "Lifespan", [](const EndpointQos& p, bool isWriter) { return isWriter ? limitSide(p.announcement.qos.lifespan, never) : Side{}; }},
    {{}, "Time-based filter", [](const EndpointQos& p, bool isWriter) { return isWriter ? Side{} : limitSide(p.announcement.qos.minimumSeparation, 0); }},
});
// clang-format on

} // namespace

std::string explain(const QosConflict& conflict, const EndpointQos& writer, const EndpointQos& reader)
{
    const Policy& policy = *std::find_if(policies.begin(), policies.end(),
                                         [&](const Policy& known) { return known.criterion == conflict.criterion; });
    const auto value = [&](const EndpointQos& endpoint, bool isWriter) {
        const Side shown = policy.show(endpoint, isWriter);
        return shown.text + (shown.isDefault ? translated(" (the default)") : "");
    };
    std::string name(idOf(conflict.criterion));
    std::replace(name.begin(), name.end(), '_', ' ');
    if (conflict.criterion >= MatchCriterion::Reliability)
        return phrase("the reader asks for {} {}, the writer offers {}", name, value(reader, false),
                      value(writer, true));
    if (conflict.criterion == MatchCriterion::Keyedness)
        return phrase("the writer's type is {}, the reader's is {}", value(writer, true), value(reader, false));
    if (conflict.criterion == MatchCriterion::Type && writer.announcement.type == reader.announcement.type)
        return phrase("both name the type {}, but their definitions of it differ", value(writer, true));
    return phrase("the writer's {} is {}, the reader's is {}", name, value(writer, true), value(reader, false));
}

std::vector<QosRow> compareQos(const EndpointQos* writer, const EndpointQos* reader,
                               const std::vector<QosConflict>& conflicts)
{
    std::vector<QosRow> rows;
    for (const Policy& policy : policies) {
        rows.push_back(
            {policy.label, writer ? policy.show(*writer, true) : Side{}, reader ? policy.show(*reader, false) : Side{},
             std::any_of(conflicts.begin(), conflicts.end(),
                         [&](const QosConflict& conflict) { return conflict.criterion == policy.criterion; })});
    }
    std::stable_partition(rows.begin(), rows.end(), [](const QosRow& row) { return row.fails; });
    return rows;
}

} // namespace reprowire::analysis::dds
