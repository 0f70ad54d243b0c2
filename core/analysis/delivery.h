#pragma once

#include "core/analysis/finding.h"

/// The account of a delivery: what someone on the wire wants, followed step by step from discovery to the receiver.
namespace reprowire::analysis {

enum class Verdict : u8 { Ok, Failed, Unknown };

/// The value in the JSON report: "ok", "failed" or "unknown".
std::string_view verdictName(Verdict verdict);

enum class Step : u8 {
    // DDS
    Announce,
    ParticipantDiscovery,
    EndpointDiscovery,
    Match,
    Send,
    Acknowledge,
    Reply,
    // SOME/IP
    Offer,
    OfferHeard,
    Subscribe,
    SubscribeAck,
    Events,
    Continuity,
    Renewal,
    Request,
    Response,
    // Both protocols
    Network,
    Accept,
};

/// The name in the JSON report. Users' scripts depend on it.
std::string_view stepName(Step step);
/// What must be true for the step to be ok, in the user's language.
std::string_view stepTitle(Step step);

/// Why the capture cannot tell whether a step is ok.
enum class Doubt : u8 {
    NotCaptured,
    OtherDirection,
    SameHost,
    Encrypted,
    EndsTooSoon,
    NoWriter,
    NothingSent,
    BestEffort,
    FireAndForget,
    NoReaction,
    Extract,
    OtherRun,
    SeeFinding,
    NotReached,
};

/// Completes the sentence "It cannot be judged, because ...", in the user's language.
std::string_view reasonFor(Doubt doubt);

/// A provider is a writer or a server, and a consumer is a reader or a client.
enum class Role : u8 { Provider, Consumer };

struct DeliveryStep {
    static DeliveryStep ok(const char* wording, std::vector<RowId> rows = {}, u64 count = 0);
    /// The step rests on a reaction of the receiver, which also proves the steps before it.
    static DeliveryStep proof(const char* wording, std::vector<RowId> rows, u64 count = 0);
    static DeliveryStep failed(Role blamed, const char* wording, const Evidence& evidence);
    static DeliveryStep unknown(Doubt doubt, std::vector<RowId> rows = {});

    DeliveryStep at(const TransportEndpoint& endpoint) &&;
    DeliveryStep citing(RowId row) &&;
    /// Says that a specific rule reports this failure, so that it never raises `delivery.failed`.
    DeliveryStep withRule() &&;

    Step step = Step::Announce;
    Verdict state = Verdict::Unknown;
    Doubt doubt = Doubt::NotCaptured;
    Role blamed = Role::Provider;
    bool isProof = false;
    bool hasRule = false;
    /// English sentences. {provider} and {consumer} stand for the two parties; {count}, {times}, {duration}, {place}
    /// and {address} for the members below.
    const char* wording = "";
    u64 count = 0;
    Period period{};
    TransportEndpoint place{};
    /// The SOME/IP event that the failure is about, if it is about one.
    std::optional<u16> event{};
    /// Sorted.
    std::vector<RowId> rows{};
    /// The key of the finding that decides the step. That finding's text then replaces the wording.
    std::string findingKey{};
};

/// It is empty for the provider if there is none.
using Party = std::variant<std::monostate, const EndpointRecord*, const ParticipantRecord*, net::IpAddress>;

/// The participant of a DDS party; null for any other party.
const ParticipantRecord* participantOf(const Party& party);
std::vector<net::IpAddress> addressesOf(const Party& party);

struct Delivery {
    /// `Endpoints` is the endpoint discovery of two participants, and `Connection` is a client's attempt to reach an
    /// offered endpoint. These two are listed only if they fail.
    enum class Kind : u8 { Samples, Endpoints, Events, Call, Find, Connection };

    /// After a failed step, only a proof and a failure with a rule still count. Any other step is added as not reached.
    void add(Step step, DeliveryStep result);
    Verdict verdict() const;
    /// The first failed step, or else the first unknown one. It is null if all steps are ok.
    const DeliveryStep* decisiveStep() const;
    /// Whether the delivery has all the ids that are set in `wanted`. A host or a participant may be either party.
    bool isAbout(const FindingSubject& wanted) const;

    /// The key is the same in every language and while the capture grows.
    std::string key() const;
    /// It is much quicker than comparing the keys.
    bool hasKey(std::string_view wanted) const;
    /// "/odom from driver on 192.0.2.1 to planner on 192.0.2.2"
    std::string title(const DisplayNames& names) const;
    /// The step's own sentences, in the user's language. See also `AnalysisResult::textOf`.
    std::string describe(const DeliveryStep& step, const DisplayNames& names) const;

    Kind kind = Kind::Samples;
    RecordRef record{};
    FindingSubject subject{};
    Party provider{};
    Party consumer{};
    std::vector<DeliveryStep> steps{};
};

} // namespace reprowire::analysis
