#pragma once

#include "core/analysis/rules.h"
#include "core/analysis/someip/problems.h"

/// The values and the wording of the SOME/IP findings. Counts and times that the evidence holds are not repeated here.
namespace reprowire::analysis::someip {

inline constexpr Caveat multicastNotCaptured{
    translatable("The capture holds no multicast, and Offers are renewed by multicast.")};
inline constexpr Caveat captureEndsBeforeOffer{translatable("The capture ends before an Offer was due.")};
inline constexpr Caveat serverNotCaptured{
    translatable("The capture holds nothing from that address, so it may miss this direction.")};
inline constexpr Caveat answersNotCaptured{translatable(
    "ARP or TCP shows that the server sends unicast to the client, but the capture misses that direction.")};
inline constexpr Caveat requestsNotCaptured{translatable("The capture may miss the direction of the requests.")};
inline constexpr Caveat noCycleConfirmsLoss{
    translatable("The event has no cycle that confirms the loss, and other events may have used these ids.")};
inline constexpr Caveat tcpLosesNothing{
    translatable("TCP loses nothing, so the sender dropped the events or the capture missed them.")};
inline constexpr Caveat segmentsOutsideCapture{
    translatable("The missing segments may have been sent before or after the capture.")};
inline constexpr Caveat usesServiceAnyway{translatable("The client uses the service all the same.")};
inline constexpr Caveat reactionNotCaptured{
    translatable("The capture has no unicast of that client, so it may miss the client's reaction.")};
inline constexpr Caveat rebootFollowsStopOffer{translatable(
    "The host had withdrawn its Offers before, so it may only have been suspended. No subscriber was lost.")};
inline constexpr Caveat clientAcceptsOtherPort{
    translatable("The client does not reject these answers with ICMP, so it may accept them.")};

// These findings are about a HostRecord.

struct SessionIdStuck {
    static constexpr const FindingRule& rule = ruleWithId("sd.session_id_stuck");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u16 session = 0;
};

struct TrailingBytes {
    static constexpr const FindingRule& rule = ruleWithId("someip.trailing_bytes");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct HostRebooted {
    static constexpr const FindingRule& rule = ruleWithId("sd.reboot");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    RebootSign firstSign{};
    /// The subscribers that did not subscribe again after the last reboot.
    std::vector<const SubscriberRecord*> lostSubscribers{};
};

struct WrongSdPort {
    static constexpr const FindingRule& rule = ruleWithId("sd.bad_endpoint");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u16 sourcePort = 0;
    u16 sdPort = 0;
};

// These findings are about a ServiceRecord.

struct OfferExpired {
    static constexpr const FindingRule& rule = ruleWithId("sd.offer_expired");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u32 ttlSeconds = 0;
    bool returned = false;
};

struct UnusableOffer {
    static constexpr const FindingRule& rule = ruleWithId("sd.bad_endpoint");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const
    {
        return std::to_string(static_cast<int>(problem.kind));
    }

    EntryProblem problem{};
};

struct CompetingOffers {
    static constexpr const FindingRule& rule = ruleWithId("sd.bad_endpoint");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress otherHost{};
};

struct TtlBelowCycle {
    static constexpr const FindingRule& rule = ruleWithId("sd.ttl_below_cycle");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u32 ttlSeconds = 0;
};

// These findings are about a FindRecord.

struct OfferNotHeard {
    static constexpr const FindingRule& rule = ruleWithId("sd.offer_not_heard");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress server{};
};

struct MajorVersionDiffers {
    static constexpr const FindingRule& rule = ruleWithId("sd.version_mismatch");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct ServiceNotOffered {
    static constexpr const FindingRule& rule = ruleWithId("sd.service_not_offered");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// The closest Offer differs only in its minor version. Otherwise it is for another instance.
    std::optional<u32> offeredMinor{};
};

// These findings are about a SubscriberRecord.

struct SubscriptionRefused {
    static constexpr const FindingRule& rule = ruleWithId("sd.subscription_refused");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const
    {
        return problems.empty() ? "" : std::to_string(static_cast<int>(problems.begin()->kind));
    }

    /// A Nack carries no reason, so these are only possible reasons.
    std::set<EntryProblem> problems{};
    bool grantedAtAnotherTime = false;
    /// The eventgroups that the server has granted to any client.
    std::set<u16> grantedEventgroups{};
};

struct SubscriptionUnanswered {
    static constexpr const FindingRule& rule = ruleWithId("sd.subscription_unanswered");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct SubscriptionExpired {
    static constexpr const FindingRule& rule = ruleWithId("sd.subscription_expired");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u32 ttlSeconds = 0;
};

struct NotResubscribed {
    static constexpr const FindingRule& rule = ruleWithId("sd.not_resubscribed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds stopOffer = 0;
};

struct SubscriberOutsideSubnet {
    static constexpr const FindingRule& rule = ruleWithId("sd.subscriber_outside_subnet");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress grantedClient{};
};

struct NoEvents {
    static constexpr const FindingRule& rule = ruleWithId("someip.no_events");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// An event of the eventgroup that the definitions give a cycle, if there is one.
    std::string cyclicEvent{};
    Nanoseconds cycle = 0;
};

struct InitialValueMissing {
    static constexpr const FindingRule& rule = ruleWithId("someip.initial_value_missing");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    std::string field{};
    /// The time from the Subscribe to the first value. It is absent if none ever came.
    std::optional<Nanoseconds> delay{};
};

// These findings are about a MemberRecord.

struct AnswersFromOtherPort {
    static constexpr const FindingRule& rule = ruleWithId("someip.wrong_port");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    u16 port = 0;
};

struct RequestsToOtherPort {
    static constexpr const FindingRule& rule = ruleWithId("someip.wrong_port");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    TransportEndpoint offered{};
};

struct SeveralResponses {
    static constexpr const FindingRule& rule = ruleWithId("someip.several_responses");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct TpOffsetUnit {
    static constexpr const FindingRule& rule = ruleWithId("someip.tp_offset_unit");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress sender{};
    bool tooSmall = false;
};

struct NoResponse {
    static constexpr const FindingRule& rule = ruleWithId("someip.no_response");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// All requests of these clients, answered or not.
    u64 requests = 0;
    std::set<net::IpAddress> clients{};
    bool offerHadEnded = false;
};

struct CallFailed {
    static constexpr const FindingRule& rule = ruleWithId("someip.call_failed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const { return std::to_string(returnCode); }

    u8 returnCode = 0;
};

struct ResponseLate {
    static constexpr const FindingRule& rule = ruleWithId("someip.response_late");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds limit = 0;
};

struct ProtocolViolation {
    static constexpr const FindingRule& rule = ruleWithId("someip.protocol_violation");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const
    {
        return std::to_string(static_cast<int>(violation.kind));
    }

    Violation violation{};
};

/// Apart from the count, the values describe the first such message.
struct SegmentsIncomplete {
    static constexpr const FindingRule& rule = ruleWithId("someip.tp_incomplete");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress sender{};
    u16 session = 0;
    std::vector<net::ByteRange> holes{};
    std::vector<net::ByteRange> conflicts{};
};

// These findings are about an event's StreamRecord.

struct EventsStopped {
    static constexpr const FindingRule& rule = ruleWithId("someip.events_stopped");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds cycle = 0;
};

struct EventsWithoutSubscription {
    static constexpr const FindingRule& rule = ruleWithId("someip.events_without_subscription");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct EventsLost {
    static constexpr const FindingRule& rule = ruleWithId("someip.events_lost");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    RangeSet sessions{};
    u64 events = 0;
    /// The sender has one session counter for all its events, so `sessions` also holds ids of other events.
    bool sharedCounter = false;
};

struct CycleStall {
    static constexpr const FindingRule& rule = ruleWithId("someip.cycle_stall");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    Nanoseconds cycle = 0;
    bool hasSessionIds = false;
};

// These findings have no record. Their subject names the service, the method and the sender.

struct E2eFailed {
    static constexpr const FindingRule& rule = ruleWithId("someip.e2e_failed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    E2eProblem first{};
};

struct PayloadMismatch {
    static constexpr const FindingRule& rule = ruleWithId("payload.mismatch");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const { return first.mismatch; }

    PayloadProblem first{};
};

} // namespace reprowire::analysis::someip
