#include "core/rtps/qos_matching.h"

#include <algorithm>
#include <array>
#include <fnmatch.h>

namespace reprowire::rtps {
namespace {

using enum MatchCriterion;

/// When two partition names match that both contain wildcards.
enum class TwoPatterns : u8 { Never, IfEqual, IfEitherMatches };

/// How a stack matches endpoints. The defaults are the rules of the standard.
struct StackRules {
    /// With type information on both sides, the structure of the types decides and their names do not.
    bool usesTypeInformation = true;
    bool patternMatchesDefaultPartition = true;
    TwoPatterns twoPatterns = TwoPatterns::Never;
    std::vector<MatchCriterion> unchecked{};

    bool checks(MatchCriterion criterion) const { return std::ranges::find(unchecked, criterion) == unchecked.end(); }
};

const StackRules standardRules;

/// The only place that knows the vendors. An announcement can also tell the version of its stack.
const StackRules& rulesOf(const EndpointQos& endpoint)
{
    static const std::array<std::pair<vendor::Family, StackRules>, 2> stacks{{
        {vendor::Family::FastDds,
         {.usesTypeInformation = false,
          .patternMatchesDefaultPartition = false,
          .twoPatterns = TwoPatterns::IfEitherMatches,
          .unchecked = {LatencyBudget, Presentation, DataRepresentation}}},
        {vendor::Family::Cyclone, {.twoPatterns = TwoPatterns::IfEqual}},
    }};
    for (const auto& [family, rules] : stacks) {
        if (family == vendor::familyOf(endpoint.vendor))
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
    if (isPattern(left) && isPattern(right) && rules.twoPatterns != TwoPatterns::IfEitherMatches)
        return left == right && rules.twoPatterns == TwoPatterns::IfEqual;
    return left == right || fnmatch(left.c_str(), right.c_str(), 0) == 0 ||
           fnmatch(right.c_str(), left.c_str(), 0) == 0;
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

bool typesAgree(const EndpointQos& writer, const EndpointQos& reader, const ObservedMatch& observed)
{
    const bool sameName = writer.announcement.type == reader.announcement.type;
    const auto usesXTypes = [](const EndpointQos& endpoint) {
        return rulesOf(endpoint).usesTypeInformation && endpoint.minimalType != 0;
    };
    if (!usesXTypes(writer) || !usesXTypes(reader))
        return sameName;
    // Different types may still be assignable. The behaviour of the stacks shows whether they are.
    return writer.minimalType == reader.minimalType || observed.readerAccepts || observed.writerAccepts ||
           (sameName && !observed.visible);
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
    if (!typesAgree(writer, reader, observed))
        conflicts.push_back({Type});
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
    for (QosConflict& conflict : conflicts) {
        conflict.writerRefuses = conflict.writerRefuses && !observed.writerAccepts;
        conflict.readerRefuses = conflict.readerRefuses && !observed.readerAccepts;
    }
    return conflicts;
}

std::string_view idOf(MatchCriterion criterion)
{
    constexpr auto ids = std::to_array<std::string_view>({"type", "keyedness", "partition", "reliability", "durability",
                                                          "deadline", "latency_budget", "liveliness", "ownership",
                                                          "destination_order", "presentation", "data_representation"});
    static_assert(ids.size() == static_cast<std::size_t>(DataRepresentation) + 1);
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
