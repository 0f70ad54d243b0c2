#pragma once

#include "core/analysis/rules.h"
#include "core/rtps/security.h"

/// The values and the wording of the DDS findings. Counts and times that the evidence holds are not repeated here.
namespace reprowire::analysis::dds {

inline constexpr Caveat stacksTolerateConflict{translatable("Both stacks tolerate this, but another stack may not.")};
inline constexpr Caveat partnersInOwnPartitions{translatable("Each of them has a partner in its own partition.")};
inline constexpr Caveat partitionsLookIntended{
    translatable("The topic is spread over several partitions, which looks intended.")};
inline constexpr Caveat samplesMayBeCutOff{
    translatable("The samples may be in the bytes that the snap length cut off.")};
inline constexpr Caveat readerMayFilter{translatable("The capture lacks the reader's announcement. The writer may "
                                                     "leave these samples out because that reader has a filter.")};
inline constexpr Caveat leaseRenewedWithServer{translatable(
    "It is a client of a Discovery Server and renews its lease only there, which the capture does not see.")};
inline constexpr Caveat serverMayBeIntended{translatable("The two may be meant to stay apart.")};
inline constexpr Caveat otherLocatorWorks{
    translatable("Another of its locators works, but the copies for this one can fill a sender's socket buffer.")};

// These findings are about a ParticipantRecord.

struct LeaseTooShort {
    static constexpr const FindingRule& rule = ruleWithId("rtps.lease_too_short");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds lease = 0;
};

struct MulticastStopped {
    static constexpr const FindingRule& rule = ruleWithId("rtps.multicast_stopped");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds period = 0;
};

struct LocatorNotResolved {
    static constexpr const FindingRule& rule = ruleWithId("rtps.unreachable_locator");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress address{};
};

struct RediscoveryIncomplete {
    static constexpr const FindingRule& rule = ruleWithId("rtps.rediscovery_incomplete");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    const ParticipantRecord* asker = nullptr;
};

/// It is about the participant that does not go on with the handshake.
struct AuthenticationFailed {
    static constexpr const FindingRule& rule = ruleWithId("rtps.authentication_failed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    const ParticipantRecord* sender = nullptr;
    /// The message that the sender repeats.
    rtps::HandshakeMessage::Stage stage{};
};

/// It is about the participant that has security.
struct SecurityMismatch {
    static constexpr const FindingRule& rule = ruleWithId("rtps.security_mismatch");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    const ParticipantRecord* insecure = nullptr;
};

struct HostIdCollision {
    static constexpr const FindingRule& rule = ruleWithId("rtps.host_id_collision");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    const ParticipantRecord* peer = nullptr;
};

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
    bool any() const
    {
        return multicastGroups || domainTags || vlans || unansweredCaller || neitherCalls || serverUser;
    }

    std::optional<std::pair<net::Endpoint, net::Endpoint>> multicastGroups{};
    std::optional<std::pair<std::string, std::string>> domainTags{};
    /// 0 stands for untagged frames.
    std::optional<std::pair<u16, u16>> vlans{};
    /// This participant sends to the other one, which never answers.
    const ParticipantRecord* unansweredCaller = nullptr;
    bool neitherCalls = false;
    /// This participant uses a Discovery Server, and the other one does not.
    const ParticipantRecord* serverUser = nullptr;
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

struct RequestUnanswered {
    static constexpr const FindingRule& rule = ruleWithId("rtps.request_unanswered");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    RangeSet samples{};
};

struct CountWentBack {
    static constexpr const FindingRule& rule = ruleWithId("rtps.count_went_back");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// The counts are those of the writer's HEARTBEATs, and not of the reader's ACKNACKs.
    bool ofWriter = false;
};

struct ControlStorm {
    static constexpr const FindingRule& rule = ruleWithId("rtps.control_storm");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct UnexpectedRepresentation {
    static constexpr const FindingRule& rule = ruleWithId("rtps.encapsulation_unexpected");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    bool isXcdr2 = false;
};

struct LifespanExpired {
    static constexpr const FindingRule& rule = ruleWithId("rtps.lifespan_expired");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds lifespan = 0;
    /// The least age of a sample by the reader's clock.
    Nanoseconds age = 0;
};

struct TypeHashDiffers {
    static constexpr const FindingRule& rule = ruleWithId("rtps.type_hash_differs");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct WrittenBeforeMatch {
    static constexpr const FindingRule& rule = ruleWithId("rtps.written_before_match");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct HistoryNotRequested {
    static constexpr const FindingRule& rule = ruleWithId("rtps.history_not_requested");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

/// Further occurrences in the evidence are other pairs of the topic.
struct EndpointsIncompatible {
    static constexpr const FindingRule& rule = ruleWithId("rtps.endpoints_incompatible");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
    static std::string distinction(const RecordRef& record);
};

struct LossRepaired {
    static constexpr const FindingRule& rule = ruleWithId("rtps.loss_repaired");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// The longest time from the loss of a sample to its repair.
    Nanoseconds wait = 0;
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
    /// A HEARTBEAT passed over the samples, so the reader could not ask for them.
    bool wereSkipped = false;
};

// These findings are about a writer's EndpointRecord.

struct GuidReused {
    static constexpr const FindingRule& rule = ruleWithId("rtps.guid_reused");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

/// It is about the writer of the requests.
struct CallUnanswered {
    static constexpr const FindingRule& rule = ruleWithId("rtps.call_unanswered");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    const EndpointRecord* server = nullptr;
    u64 calls = 0;
};

struct FragmentsDisagree {
    static constexpr const FindingRule& rule = ruleWithId("rtps.fragments_disagree");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct LivelinessLost {
    static constexpr const FindingRule& rule = ruleWithId("rtps.liveliness_lost");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds lease = 0;
};

struct WriterOutranked {
    static constexpr const FindingRule& rule = ruleWithId("rtps.writer_outranked");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    const EndpointRecord* stronger = nullptr;
    bool instancesAreKnown = true;
};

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

// These findings are about the capture.

/// While a system starts, writers often send samples before their readers know them.
struct RepairsAtStart {
    static constexpr const FindingRule& rule = ruleWithId("rtps.loss_repaired");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    std::vector<const PairRecord*> pairs{};
    Nanoseconds wait = 0;
};

struct WritersNotAnnounced {
    static constexpr const FindingRule& rule = ruleWithId("capture.partial_view");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

} // namespace reprowire::analysis::dds
