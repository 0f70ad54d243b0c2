#pragma once

#include "core/rtps/announcement.h"

/// Decides whether a writer and a reader match, by the standard and by the rules of their stacks.
namespace reprowire::rtps {

/// One end of a pair, as discovery describes it.
struct EndpointQos {
    const Announcement& announcement;
    Guid guid{};
    VendorId vendor = 0;
    /// Identifies the minimal TypeObject of the endpoint's type. It is 0 if the endpoint announces none.
    std::size_t minimalType = 0;
    /// The version that the endpoint's participant announces.
    StackVersion version{};
};

/// What the traffic shows about a pair.
struct ObservedMatch {
    bool writerAccepts = false;
    bool readerAccepts = false;
    /// If the endpoints had matched, the capture would show it.
    bool visible = false;
};

/// What a writer and a reader must agree on.
enum class MatchCriterion : u8 {
    Type,
    Keyedness,
    Partition,
    Reliability,
    Durability,
    Deadline,
    LatencyBudget,
    Liveliness,
    Ownership,
    DestinationOrder,
    Presentation,
    DataRepresentation,
    PositiveAcks,
};

/// A rule of the standard that a pair breaks, or a rule that one of the stacks adds to the standard.
struct QosConflict {
    MatchCriterion criterion = MatchCriterion::Type;
    bool writerRefuses = true;
    bool readerRefuses = true;
    bool breaksStandard = true;
};

/// The conflicts are in the order of `MatchCriterion`.
std::vector<QosConflict> conflictsOf(const EndpointQos& writer, const EndpointQos& reader,
                                     const ObservedMatch& observed = {});
/// The id in the JSON report, such as "latency_budget".
std::string_view idOf(MatchCriterion criterion);

/// These three fill in the default of a policy that is not announced.
bool isReliable(const Announcement& endpoint, bool isWriter);
std::vector<std::string> partitionsOf(const Qos& qos);
std::vector<i16> representationsOf(const Qos& qos);

} // namespace reprowire::rtps
