#pragma once

#include "core/analysis/rules.h"

/// The values and the wording of the DDS findings. Counts and times that the evidence holds are not repeated here.
namespace reprowire::analysis::dds {

inline constexpr Caveat stacksTolerateConflict{translatable("Both stacks tolerate this, but another stack may not.")};
inline constexpr Caveat partnersInOwnPartitions{translatable("Each of them has a partner in its own partition.")};
inline constexpr Caveat partitionsLookIntended{
    translatable("The topic is spread over several partitions, which looks intended.")};
inline constexpr Caveat samplesMayBeCutOff{
    translatable("The samples may be in the bytes that the snap length cut off.")};

// These findings are about a ParticipantRecord.

struct LeaseExpired {
    static constexpr const FindingRule& rule = ruleWithId("rtps.lease_expired");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds lease = 0;
    /// The participant was still silent at the end of the capture.
    bool neverReturned = false;
};

struct GuidCollision {
    static constexpr const FindingRule& rule = ruleWithId("rtps.guid_collision");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    std::pair<net::IpAddress, net::IpAddress> hosts{};
};

struct UnreadableSubmessages {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct UnreachableLocator {
    static constexpr const FindingRule& rule = ruleWithId("rtps.unreachable_locator");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::Endpoint locator{};
    u64 messages = 0;
};

/// Why two participants of one domain never exchange endpoints. Each pair of values is in the order of appearance.
struct DiscoveryObstacles {
    bool any() const { return multicastGroups || domainTags || vlans || unansweredCaller || neitherCalls; }

    std::optional<std::pair<net::Endpoint, net::Endpoint>> multicastGroups{};
    std::optional<std::pair<std::string, std::string>> domainTags{};
    /// 0 stands for untagged frames.
    std::optional<std::pair<u16, u16>> vlans{};
    /// This participant sends to the other one, which never answers.
    const ParticipantRecord* unansweredCaller = nullptr;
    bool neitherCalls = false;
};

struct DiscoveryFailed {
    static constexpr const FindingRule& rule = ruleWithId("rtps.discovery_failed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// The first of the earlier participants with which discovery fails.
    const ParticipantRecord* peer = nullptr;
    u32 domain = 0;
    DiscoveryObstacles obstacles{};
};

/// One finding covers all such participants. It is about the first one.
struct AloneInDomain {
    static constexpr const FindingRule& rule = ruleWithId("rtps.domain_mismatch");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    std::vector<const ParticipantRecord*> participants{};
};

// These findings are about a PairRecord.

/// Further occurrences in the evidence are other pairs of the topic.
struct EndpointsIncompatible {
    static constexpr const FindingRule& rule = ruleWithId("rtps.endpoints_incompatible");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct LossRepaired {
    static constexpr const FindingRule& rule = ruleWithId("rtps.loss_repaired");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct ReaderStalled {
    static constexpr const FindingRule& rule = ruleWithId("rtps.reader_stalled");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    i64 lastAcknowledged = 0;
    /// The reader answered HEARTBEATs, but always asked for the same sample.
    bool keptAsking = false;
    bool neverEnded = false;
};

/// If the writer has no known reader, the finding is about the writer.
struct SamplesLost {
    static constexpr const FindingRule& rule = ruleWithId("rtps.samples_lost");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    RangeSet samples{};
    bool reliable = false;
};

// These findings are about a writer's EndpointRecord.

struct TopicNearMiss {
    static constexpr const FindingRule& rule = ruleWithId("rtps.topic_near_miss");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    enum class Difference : u8 { LetterCase, RosPrefix, Slash, OneCharacter };

    const EndpointRecord* reader = nullptr;
    Difference difference = Difference::LetterCase;
};

/// A reader acknowledged samples that are not in the capture.
struct SamplesNotCaptured {
    static constexpr const FindingRule& rule = ruleWithId("capture.drops");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    RangeSet samples{};
};

struct SamplesIncomplete {
    static constexpr const FindingRule& rule = ruleWithId("rtps.sample_incomplete");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    struct MissingFragments {
        i64 sample = 0;
        u64 total = 0;
        Ranges missing{};
    };

    RangeSet samples{};
    /// It describes the first sample, unless that was lost as IP fragments.
    std::optional<MissingFragments> fragments{};
};

struct DeadlineMissed {
    static constexpr const FindingRule& rule = ruleWithId("rtps.deadline_missed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds deadline = 0;
    /// The instance that missed the deadline first. It is absent if the instances are unknown.
    std::optional<InstanceRecord> instance{};
};

struct ClockStep {
    static constexpr const FindingRule& rule = ruleWithId("rtps.clock_step");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// It is negative for a step back.
    Nanoseconds largest = 0;
};

struct SampleMismatch {
    static constexpr const FindingRule& rule = ruleWithId("payload.mismatch");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    std::string typeName{};
    /// The decoder's own sentences about the first such sample.
    std::string problem{};
};

// This finding is about the capture.

struct WritersNotAnnounced {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

} // namespace reprowire::analysis::dds
