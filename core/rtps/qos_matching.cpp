#include "core/rtps/qos_matching.h"

#include <algorithm>
#include <array>
#include <fnmatch.h>

namespace reprowire::rtps {
namespace {

using enum MatchCriterion;

/// What decides whether two types match, if both endpoints announce type information.
enum class TypeRule : u8 { SameName, Assignable, SameStructure };

/// How a stack matches endpoints. The defaults are the rules of the standard.
struct StackRules {
    vendor::Family family = vendor::Family::Other;
    /// The rules hold from this version on.
    StackVersion since{};
    TypeRule types = TypeRule::Assignable;
    bool patternMatchesDefaultPartition = true;
    bool patternMatchesPattern = false;
    std::vector<MatchCriterion> unchecked{PositiveAcks};

    bool checks(MatchCriterion criterion) const { return std::ranges::find(unchecked, criterion) == unchecked.end(); }
};

const StackRules standardRules;

/// The only place that knows the vendors. Cyclone DDS follows the standard. Fast DDS 2.9 announces no version.
const StackRules& rulesOf(const EndpointQos& endpoint)
{
    using enum TypeRule;
    constexpr vendor::Family fastDds = vendor::Family::FastDds;
    static const auto newestFirst = std::to_array<StackRules>({
        {fastDds, {3, 4}, SameStructure, true, true, {LatencyBudget, Presentation}},
        {fastDds, {3, 0}, SameStructure, false, true, {LatencyBudget, Presentation}},
        {fastDds, {2, 13}, SameName, false, true, {LatencyBudget, Presentation}},
        {fastDds, {}, SameName, false, true, {LatencyBudget, Presentation, DataRepresentation}},
    });
    for (const StackRules& rules : newestFirst) {
        if (rules.family == vendor::familyOf(endpoint.vendor) && rules.since <= endpoint.version)
            return rules;
    }
    return standardRules;
}

bool satisfiesReliability(const Qos& offered, const Qos& requested)
{
    return offered.reliability != Qos::bestEffort || requested.reliability.value_or(0) < Qos::reliable;
}

bool satisfiesDurability(const Qos& offered, const Qos& requested)
{
    return offered.durability.value_or(0) >= requested.durability.value_or(0);
}

bool satisfiesDeadline(const Qos& offered, const Qos& requested)
{
    return offered.deadline.value_or(infiniteDuration) <= requested.deadline.value_or(infiniteDuration);
}

bool satisfiesLatencyBudget(const Qos& offered, const Qos& requested)
{
    return offered.latencyBudget.value_or(0) <= requested.latencyBudget.value_or(0);
}

bool satisfiesLiveliness(const Qos& offered, const Qos& requested)
{
    const Qos::Liveliness writer = offered.liveliness.value_or(Qos::Liveliness{});
    const Qos::Liveliness reader = requested.liveliness.value_or(Qos::Liveliness{});
    return writer.kind >= reader.kind && writer.lease <= reader.lease;
}

bool satisfiesOwnership(const Qos& offered, const Qos& requested)
{
    return offered.ownership.value_or(0) == requested.ownership.value_or(0);
}

bool satisfiesDestinationOrder(const Qos& offered, const Qos& requested)
{
    return offered.destinationOrder.value_or(0) >= requested.destinationOrder.value_or(0);
}

bool satisfiesPresentation(const Qos& offered, const Qos& requested)
{
    const Qos::Presentation writer = offered.presentation.value_or(Qos::Presentation{});
    const Qos::Presentation reader = requested.presentation.value_or(Qos::Presentation{});
    return writer.scope >= reader.scope && writer.coherent >= reader.coherent && writer.ordered >= reader.ordered;
}

bool satisfiesRepresentation(const Qos& offered, const Qos& requested)
{
    if (!offered.representations && !requested.representations)
        return true;
    const std::vector<i16> accepted = representationsOf(requested);
    return std::ranges::find(accepted, representationsOf(offered).front()) != accepted.end();
}

/// A policy for which the writer's offer must satisfy the reader's request.
struct RequestedOffered {
    MatchCriterion criterion;
    bool (*satisfies)(const Qos& offered, const Qos& requested);
};

constexpr auto requestedOffered = std::to_array<RequestedOffered>({
    {Reliability, satisfiesReliability},
    {Durability, satisfiesDurability},
    {Deadline, satisfiesDeadline},
    {LatencyBudget, satisfiesLatencyBudget},
    {Liveliness, satisfiesLiveliness},
    {Ownership, satisfiesOwnership},
    {DestinationOrder, satisfiesDestinationOrder},
    {Presentation, satisfiesPresentation},
    {DataRepresentation, satisfiesRepresentation},
});

bool partitionNamesMatch(const std::string& left, const std::string& right, const StackRules& rules)
{
    const auto isPattern = [](const std::string& name) { return name.find_first_of("*?") != std::string::npos; };
    if (!rules.patternMatchesDefaultPartition && (left.empty() || right.empty()))
        return left == right;
    if (isPattern(left) && isPattern(right) && !rules.patternMatchesPattern)
        return false;
    const auto covers = [](const std::string& pattern, const std::string& name) {
        return pattern.find_first_of("*?[\\") != std::string::npos && fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    };
    return left == right || covers(left, right) || covers(right, left);
}

bool sharePartition(const Qos& writer, const Qos& reader, const StackRules& rules)
{
    if (!writer.partitions && !reader.partitions)
        return true;
    const std::vector<std::string> ofReader = partitionsOf(reader);
    return std::ranges::any_of(partitionsOf(writer), [&](const std::string& name) {
        return std::ranges::any_of(ofReader,
                                   [&](const std::string& other) { return partitionNamesMatch(name, other, rules); });
    });
}

std::optional<QosConflict> typeConflictOf(const EndpointQos& writer, const EndpointQos& reader,
                                          const ObservedMatch& observed)
{
    const bool sameName = writer.announcement.type == reader.announcement.type;
    const auto usesXTypes = [](const EndpointQos& endpoint) {
        return rulesOf(endpoint).types != TypeRule::SameName && endpoint.minimalType != 0;
    };
    if (!usesXTypes(writer) || !usesXTypes(reader))
        return sameName ? std::nullopt : std::optional(QosConflict{Type});
    // Different types may still be assignable. The behaviour of the stacks shows whether they are.
    if (writer.minimalType == reader.minimalType || (observed.readerAccepts && observed.writerAccepts))
        return std::nullopt;
    const bool assignable = observed.readerAccepts || observed.writerAccepts || (sameName && !observed.visible);
    const bool writerIsStrict = rulesOf(writer).types == TypeRule::SameStructure;
    const bool readerIsStrict = rulesOf(reader).types == TypeRule::SameStructure;
    if (assignable && !writerIsStrict && !readerIsStrict)
        return std::nullopt;
    return QosConflict{Type, !assignable || writerIsStrict, !assignable || readerIsStrict, !assignable};
}

} // namespace

std::vector<QosConflict> conflictsOf(const EndpointQos& writer, const EndpointQos& reader,
                                     const ObservedMatch& observed)
{
    const Qos& offered = writer.announcement.qos;
    const Qos& requested = reader.announcement.qos;
    const StackRules& writerRules = rulesOf(writer);
    const StackRules& readerRules = rulesOf(reader);
    std::vector<QosConflict> conflicts;
    if (const std::optional<QosConflict> conflict = typeConflictOf(writer, reader, observed))
        conflicts.push_back(*conflict);
    if (entity::isKeyed(writer.guid.entity) != entity::isKeyed(reader.guid.entity))
        conflicts.push_back({Keyedness});
    const QosConflict partition{Partition, !sharePartition(offered, requested, writerRules),
                                !sharePartition(offered, requested, readerRules),
                                !sharePartition(offered, requested, standardRules)};
    if (partition.writerRefuses || partition.readerRefuses || partition.breaksStandard)
        conflicts.push_back(partition);
    for (const auto& [criterion, satisfies] : requestedOffered) {
        if (!satisfies(offered, requested))
            conflicts.push_back({criterion, writerRules.checks(criterion), readerRules.checks(criterion)});
    }
    if (requested.disablesPositiveAcks && !offered.disablesPositiveAcks)
        conflicts.push_back({PositiveAcks, writerRules.checks(PositiveAcks), readerRules.checks(PositiveAcks), false});
    for (QosConflict& conflict : conflicts) {
        conflict.writerRefuses = conflict.writerRefuses && !observed.writerAccepts;
        conflict.readerRefuses = conflict.readerRefuses && !observed.readerAccepts;
    }
    return conflicts;
}

std::string_view idOf(MatchCriterion criterion)
{
    constexpr auto ids = std::to_array<std::string_view>(
        {"type", "keyedness", "partition", "reliability", "durability", "deadline", "latency_budget", "liveliness",
         "ownership", "destination_order", "presentation", "data_representation", "positive_acks"});
    static_assert(ids.size() == static_cast<std::size_t>(PositiveAcks) + 1);
    return ids[static_cast<std::size_t>(criterion)];
}

bool isReliable(const Announcement& endpoint, bool isWriter)
{
    return endpoint.qos.reliability.value_or(isWriter ? Qos::reliable : Qos::bestEffort) >= Qos::reliable;
}

std::vector<std::string> partitionsOf(const Qos& qos)
{
    return qos.partitions && !qos.partitions->empty() ? *qos.partitions : std::vector<std::string>{""};
}

std::vector<i16> representationsOf(const Qos& qos)
{
    return qos.representations && !qos.representations->empty() ? *qos.representations : std::vector<i16>{Qos::xcdr1};
}

} // namespace reprowire::rtps
