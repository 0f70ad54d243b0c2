#include "core/analysis/dds/policies.h"

#include "core/rtps/qos_kinds.h"
#include "core/rtps/ros.h"
#include "core/util/language.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis {
namespace {

using rtps::EndpointQos;
using rtps::MatchCriterion;
using rtps::Qos;
using Side = QosRow::Side;
namespace kinds = rtps::kinds;

/// For a value that is the same in every language.
Side literalSide(const std::string& value, bool isDefault = false)
{
    return {value, value, isDefault};
}

Side wordSide(const char* english, bool isDefault = false)
{
    return {english, translated(english), isDefault};
}

std::string kindText(const wire::ValueNames& names, u64 kind)
{
    const auto found =
        std::find_if(names.begin(), names.end(), [&](const wire::ValueName& name) { return name.value == kind; });
    return found == names.end() ? fmt::format("kind {}", kind) : std::string(found->name);
}

/// A value counts as the default even if it is announced, since some stacks announce every policy.
Side kindSide(const std::optional<u32>& kind, const wire::ValueNames& names, u32 fallback = 0)
{
    return literalSide(kindText(names, kind.value_or(fallback)), kind.value_or(fallback) == fallback);
}

Side limitSide(const std::optional<Nanoseconds>& announced, Nanoseconds fallback)
{
    const Nanoseconds limit = announced.value_or(fallback);
    return limit == never ? wordSide(translatable("infinite"), limit == fallback)
                          : literalSide(durationText(limit), limit == fallback);
}

Side showType(const EndpointQos& endpoint, bool /*isWriter*/)
{
    const std::string ros = rtps::ros::typeName(endpoint.announcement.type);
    return literalSide(printable(ros.empty() ? endpoint.announcement.type : ros));
}

Side showKeyedness(const EndpointQos& endpoint, bool /*isWriter*/)
{
    return wordSide(rtps::entity::isKeyed(endpoint.guid.entity) ? translatable("keyed") : translatable("keyless"));
}

Side showPartitions(const EndpointQos& endpoint, bool /*isWriter*/)
{
    const std::vector<std::string> names = partitionsOf(endpoint.announcement.qos);
    return literalSide(fmt::format("\"{}\"", printable(joined(names, "\", \""))),
                       names.size() == 1 && names[0].empty());
}

Side showLiveliness(const EndpointQos& endpoint, bool /*isWriter*/)
{
    const Qos::Liveliness value = endpoint.announcement.qos.liveliness.value_or(Qos::Liveliness{});
    const std::string kind = kindText(kinds::liveliness, value.kind);
    const Side lease = limitSide(value.lease, never);
    return {fmt::format("{}, lease {}", kind, lease.value), phrase("{}, lease {}", kind, lease.text),
            value == Qos::Liveliness{}};
}

Side showPresentation(const EndpointQos& endpoint, bool /*isWriter*/)
{
    const Qos::Presentation value = endpoint.announcement.qos.presentation.value_or(Qos::Presentation{});
    return literalSide(kindText(kinds::presentation, value.scope) + (value.coherent ? ", coherent" : "") +
                           (value.ordered ? ", ordered" : ""),
                       value == Qos::Presentation{});
}

Side showRepresentations(const EndpointQos& endpoint, bool /*isWriter*/)
{
    std::vector<std::string> names;
    for (const i16 kind : representationsOf(endpoint.announcement.qos))
        names.push_back(kindText(kinds::representation, static_cast<u16>(kind)));
    return literalSide(joined(names, ", "), !endpoint.announcement.qos.representations);
}

Side showHistory(const EndpointQos& endpoint, bool /*isWriter*/)
{
    const std::optional<Qos::History>& announced = endpoint.announcement.qos.history;
    // History is not part of discovery. Only Cyclone is known to announce it whenever it is not the default.
    if (!announced && rtps::vendor::familyOf(endpoint.vendor) != rtps::vendor::Family::Cyclone)
        return wordSide(translatable("not announced"));
    const Qos::History value = announced.value_or(Qos::History{});
    return literalSide(kindText(kinds::history, value.kind) + (value.kind == 0 ? fmt::format(" {}", value.depth) : ""),
                       value == Qos::History{});
}

struct PolicyDisplay {
    /// It is absent for a policy that plays no part in matching.
    std::optional<MatchCriterion> criterion;
    std::string_view label;
    Side (*show)(const EndpointQos& endpoint, bool isWriter);
};

// clang-format off
constexpr auto policies = std::to_array<PolicyDisplay>({
    {MatchCriterion::Type, translatable("Type"), showType},
    {MatchCriterion::Keyedness, translatable("Key"), showKeyedness},
    {MatchCriterion::Partition, translatable("Partition"), showPartitions},
    {MatchCriterion::Reliability, translatable("Reliability"), [](const EndpointQos& e, bool isWriter) {
         return kindSide(e.announcement.qos.reliability, kinds::reliability, isWriter ? Qos::reliable : Qos::bestEffort); }},
    {MatchCriterion::Durability, translatable("Durability"),
     [](const EndpointQos& e, bool) { return kindSide(e.announcement.qos.durability, kinds::durability); }},
    {MatchCriterion::Deadline, translatable("Deadline"),
     [](const EndpointQos& e, bool) { return limitSide(e.announcement.qos.deadline, never); }},
    {MatchCriterion::LatencyBudget, translatable("Latency budget"),
     [](const EndpointQos& e, bool) { return limitSide(e.announcement.qos.latencyBudget, 0); }},
    {MatchCriterion::Liveliness, translatable("Liveliness"), showLiveliness},
    {MatchCriterion::Ownership, translatable("Ownership"),
     [](const EndpointQos& e, bool) { return kindSide(e.announcement.qos.ownership, kinds::ownership); }},
    {MatchCriterion::DestinationOrder, translatable("Destination order"),
     [](const EndpointQos& e, bool) { return kindSide(e.announcement.qos.destinationOrder, kinds::destinationOrder); }},
    {MatchCriterion::Presentation, translatable("Presentation"), showPresentation},
    {MatchCriterion::DataRepresentation, translatable("Data representation"), showRepresentations},
    {MatchCriterion::PositiveAcks, translatable("Positive acknowledgements"), [](const EndpointQos& e, bool) {
         return e.announcement.qos.disablesPositiveAcks ? wordSide(translatable("disabled")) : Side{}; }},
    {{}, translatable("History"), showHistory},
    {{}, translatable("Lifespan"),
     [](const EndpointQos& e, bool isWriter) { return isWriter ? limitSide(e.announcement.qos.lifespan, never) : Side{}; }},
    {{}, translatable("Time-based filter"),
     [](const EndpointQos& e, bool isWriter) { return isWriter ? Side{} : limitSide(e.announcement.qos.minimumSeparation, 0); }},
});
// clang-format on

std::vector<QosRow> tableOf(const EndpointRecord* writer, const EndpointRecord* reader,
                            const std::vector<rtps::QosConflict>& conflicts = {})
{
    // A parameter that the snap length has cut off would read as its default.
    const auto isAnnounced = [](const EndpointRecord* endpoint) {
        return endpoint && endpoint->announcement && !endpoint->announcement->isCut;
    };
    std::vector<QosRow> rows;
    if (!isAnnounced(writer) && !isAnnounced(reader))
        return rows;
    for (const PolicyDisplay& policy : policies) {
        const bool fails = std::any_of(conflicts.begin(), conflicts.end(), [&](const rtps::QosConflict& conflict) {
            return conflict.criterion == policy.criterion;
        });
        rows.push_back({policy.label, isAnnounced(writer) ? policy.show(writer->qos(), true) : Side{},
                        isAnnounced(reader) ? policy.show(reader->qos(), false) : Side{}, fails});
        if (policy.criterion == MatchCriterion::PositiveAcks && rows.back().writer.value.empty() &&
            rows.back().reader.value.empty())
            rows.pop_back();
    }
    std::stable_partition(rows.begin(), rows.end(), [](const QosRow& row) { return row.fails; });
    return rows;
}

QosRow comparePolicy(MatchCriterion criterion, const EndpointQos& writer, const EndpointQos& reader)
{
    const PolicyDisplay& policy = *std::find_if(
        policies.begin(), policies.end(), [&](const PolicyDisplay& known) { return known.criterion == criterion; });
    return {policy.label, policy.show(writer, true), policy.show(reader, false)};
}

} // namespace

std::vector<QosRow> qosTableOf(const RecordRef& record)
{
    const auto* endpoint = recordAs<EndpointRecord>(record);
    const auto* pair = recordAs<PairRecord>(record);
    if (const auto* topic = recordAs<TopicRecord>(record); topic && topic->writers.size() == 1) {
        endpoint = topic->writers.front();
        pair = endpoint->pairs.size() == 1 && !endpoint->hasGroupedPairs ? endpoint->pairs.front() : nullptr;
    }
    if (pair)
        return tableOf(pair->writer, pair->reader, pair->conflicts);
    return endpoint && endpoint->isWriter ? tableOf(endpoint, nullptr) : tableOf(nullptr, endpoint);
}

std::string describeConflict(const rtps::QosConflict& conflict, const EndpointQos& writer, const EndpointQos& reader)
{
    using enum MatchCriterion;
    const QosRow row = comparePolicy(conflict.criterion, writer, reader);
    const auto value = [](const Side& side) {
        return side.isDefault ? phrase("{} (the default)", side.text) : side.text;
    };
    const std::string offered = value(row.writer);
    const std::string wanted = value(row.reader);
    switch (conflict.criterion) {
    case Type:
        if (writer.announcement.type == reader.announcement.type)
            return phrase("Both name the type {}, but they define it differently.", offered);
        return phrase("The writer's type is {}, but the reader's type is {}.", offered, wanted);
    case Keyedness:
        return rtps::entity::isKeyed(writer.guid.entity)
                   ? translated("The writer's type has a key, but the reader's type has none.")
                   : translated("The reader's type has a key, but the writer's type has none.");
    case PositiveAcks: return translated("The reader disables positive acknowledgements, but the writer does not.");
    case Partition:
        if (offered == wanted)
            return phrase("Both partitions are {}, but a pattern never matches another pattern.", offered);
        return phrase("The writer's partition is {}, but the reader's partition is {}.", offered, wanted);
    default:
        return phrase("{}: the reader asks for {}, but the writer offers {}.", translated(row.policy), wanted, offered);
    }
}

} // namespace reprowire::analysis
