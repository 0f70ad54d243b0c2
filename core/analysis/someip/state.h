#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/someip/event_stream.h"
#include "core/analysis/someip/lease.h"
#include "core/analysis/someip/problems.h"

#include <boost/range/iterator_range_core.hpp>
#include <map>
#include <set>
#include <unordered_map>

namespace reprowire::analysis::someip {

/// One client's subscription to one eventgroup.
struct Subscription {
    std::vector<TransportEndpoint> endpoints{};
    std::optional<net::Endpoint> multicast{};
    Lease lease{};
    std::optional<Moment> lastSubscribe{};
    bool awaitsAnswer = false;
    bool refused = false;
    /// The client has sent a StopSubscribe.
    bool unsubscribed = false;
    /// The problems of the last Subscribe.
    std::vector<EntryProblem> problems{};
    /// The problems of all Subscribes that were refused.
    std::set<EntryProblem> refusedProblems{};
    Evidence refusals{};
    Evidence unanswered{};
    std::optional<Moment> lastAck{};
    u32 ttl = 0;
    /// The first Subscribe, if the capture shows that it is not a renewal.
    std::optional<Moment> start{};
    /// The times that the subscription ran out while the service was offered.
    Evidence expiries{};
    /// The present expiry has been counted, or is not the client's fault.
    bool expiryIsSettled = false;
    /// The StopOffer that ended the subscription, and the Offers since then, until the client subscribes again.
    std::optional<Moment> stoppedBy{};
    Evidence ignoredOffers{};
    /// The flow of the last Subscribe, and the Subscribes since the last Ack or Nack.
    net::Flow subscribeFlow{};
    Repetition openSubscribes{};
    /// The Subscribes in a row that come after an Ack, and in one message with a StopSubscribe. This is how a client
    /// says that it has had no Ack.
    Repetition restarts{};
    std::optional<RowId> lastStop{};
    /// The time of the last Ack or Nack that came while no Subscribe was open.
    Nanoseconds lastUnaskedAnswer = 0;
    /// The Acks in a row that went to a port at which the client does not listen, and where the last one went.
    Repetition strayAcks{};
    net::Endpoint ackDestination{};
    /// The Subscribe since which the client names its present endpoints, and all endpoints that it has ever named.
    Moment namedSince{};
    std::set<TransportEndpoint> everNamed{};
    Track track{};
};

struct InstanceKey {
    u16 service = 0;
    u16 id = 0;
    u8 major = 0;
    net::IpAddress host{};

    auto operator<=>(const InstanceKey&) const = default;
};

/// A service instance that is offered, or that clients only subscribe to.
struct ServiceInstance {
    InstanceKey key{};
    u32 minor = 0;
    u32 ttl = 0;
    u16 vlan = 0;
    std::vector<TransportEndpoint> endpoints{};
    Lease offer{};
    Moment firstOffer{};
    Moment lastOffer{};
    bool offeredByMulticast = false;
    /// Its first Offer is the first SD message of its host, so no subscription is older than the capture.
    bool beginsInCapture = false;
    /// Where its Offers were sent.
    std::set<net::Endpoint> offerDestinations{};
    /// The last entry of the server was a StopOffer.
    bool wasStopped = false;
    /// The expiries that have ended, because the instance was offered again or its host rebooted.
    Evidence expiries{};
    /// Those of the expiries during which no SD message of the host was missing.
    Evidence expiriesWithoutLoss{};
    std::map<EntryProblem, Evidence> offerProblems{};
    /// The key is the eventgroup and the client.
    std::map<std::pair<u16, net::IpAddress>, Subscription> subscriptions{};
    Track track{};
};

/// An Offer that Discover has received. It does not say since when, or for how long, the instance is offered.
struct DiscoveredOffer {
    u32 minor = 0;
    u32 ttl = 0;
    std::vector<TransportEndpoint> endpoints{};
    std::vector<EntryProblem> problems{};
    Moment at{};
};

struct Caller;

/// The calls of one method that were not answered.
struct UnansweredCalls {
    struct Call {
        Moment at;
        u16 session;
        const Caller* caller;
    };
    std::vector<Call> calls{};
    std::set<net::IpAddress> clients{};
    /// How many of the calls went to a service whose Offer had ended.
    u64 afterOfferEnded = 0;
};

struct Provider;

struct GivenAnswer {
    /// A hash of the client's address and of the ids.
    u64 call = 0;
    u64 payloadDigest = 0;
    Moment at{};
};

/// One host's calls of one method.
struct Caller {
    /// The requests that need an answer, and all calls.
    u64 requests = 0;
    Repetition calls{};
    /// The source of the latest call.
    net::Endpoint endpoint{};
    u64 answered = 0;
    Exchange lastExchange{};
    /// The answers that had an error code or came late.
    Repetition badAnswers{};
    /// The answers in a row that went to another port than the request came from, and where the last one went.
    Repetition strayAnswers{};
    net::Endpoint answerDestination{};
    /// The client and session id of the latest request and of the latest answer.
    u32 lastRequestId = 0;
    u32 lastAnswerId = 0;
    bool changesSessions = false;
    /// The requests that repeat one which has been answered.
    Repetition repeats{};
};

struct TrackedMethod {
    const Provider* provider = nullptr;
    Track track{};
    Meter meter{};
    Distribution responseTime{};
    std::map<net::IpAddress, Caller> callers{};
    Period calls{};
    u64 fireAndForgets = 0;
    /// The key is the return code.
    std::map<u8, Evidence> failures{};
    Evidence lateResponses{};
    UnansweredCalls unanswered{};
    /// The answers that came from another port than the request went to, and the flow of the last one.
    Evidence otherPortAnswers{};
    net::Flow otherPortFlow{};
    /// The latest answers, as a ring.
    std::array<GivenAnswer, 4> recentAnswers{};
    Evidence extraAnswers{};
};

struct TrackedEvent {
    /// The number identifies the event in a `SessionIdHistory`. It is never 0.
    u32 number = 0;
    /// The key is the flow id.
    std::map<u32, EventStream> streams{};
};

/// A service at one endpoint. Traffic is tracked by endpoint, because a message header names no instance and messages
/// may come before any Offer.
struct Provider {
    TransportEndpoint endpoint{};
    u16 service = 0;
    u8 interfaceVersion = 0;
    /// The instance that was last offered at this endpoint.
    const ServiceInstance* instance = nullptr;
    std::map<u16, TrackedMethod> methods{};
    std::map<u16, TrackedEvent> events{};
};

/// A reboot, a new Offer or a new subscription. A pause of events around this time is not a fault.
struct ServiceInterruption {
    Nanoseconds time = 0;
    u16 service = anyService;
    std::optional<net::IpAddress> client{};
};

struct TrackedHost {
    Evidence reboots{};
    RebootSign firstRebootSign{};
    /// Before each reboot, the host had withdrawn all its Offers, as a stack does when it is suspended.
    bool rebootsFollowStopOffers = true;
    /// The time at which an SD session id of the host last failed to follow the one before.
    Nanoseconds lastSessionGap = 0;
    /// The SD messages in runs of three or more that have the same session id.
    Evidence stuckSessions{};
    u16 stuckSession = 0;
    /// The datagrams in which valid messages are followed by bytes that are no message.
    Evidence trailingBytes{};
    std::vector<ServiceInterruption> interruptions{};
    /// The SD messages that were not sent from the SD port, and the flow of the last one.
    Evidence wrongPort{};
    net::Flow wrongFlow{};
    SessionIdHistory sessionIds{};
    Track track{};
};

struct FindHistory {
    Evidence finds{};
    net::Endpoint destination{};
    Track track{};
};

/// The segmented messages of one method or event that could not be reassembled.
struct IncompleteTp {
    index::BrokenMessage first{};
    net::IpAddress sender{};
    Evidence evidence{};
    std::vector<Event> marks{};
    /// The session ids of the messages that lack a segment. The key is the id of the flow.
    std::map<u32, RangeSet> sessions{};
};

struct WrongTpOffsets {
    net::IpAddress sender{};
    bool tooSmall = false;
    Evidence evidence{};
};

/// A request that awaits its answer.
struct OpenCall {
    struct Key {
        net::IpAddress client{};
        /// The service, method, client and session ids.
        u64 ids = 0;

        u64 hash() const { return mixHash(client.hash(), ids); }
        bool operator==(const Key&) const = default;
    };

    Moment at{};
    net::Flow flow{};
    TrackedMethod* method = nullptr;
    Caller* caller = nullptr;
    u16 session = 0;
    bool afterOfferEnded = false;
    /// A missing answer is not a fault, because the request is malformed or incomplete, or part of the answer has come.
    bool excused = false;

    void addTo(UnansweredCalls& unanswered) const
    {
        unanswered.calls.push_back({at, session, caller});
        unanswered.clients.insert(flow.source.address);
        unanswered.afterOfferEnded += afterOfferEnded ? 1 : 0;
    }
};

/// All that the trackers know about SOME/IP in a capture.
struct SomeIpState {
    Provider& provider(const TransportEndpoint& endpoint, u16 service)
    {
        return providers.try_emplace({endpoint, service}, Provider{endpoint, service}).first->second;
    }
    bool looksFor(const net::IpAddress& client, u16 service) const
    {
        const auto find = finds.lower_bound({client, service});
        return find != finds.end() && find->first.client == client && find->first.service == service;
    }

    std::map<net::IpAddress, TrackedHost> hosts;
    std::map<InstanceKey, ServiceInstance> instances;
    std::map<InstanceKey, DiscoveredOffer> discoveredOffers;
    std::map<std::pair<TransportEndpoint, u16>, Provider> providers;
    std::map<FindKey, FindHistory> finds;
    std::map<Violation, Evidence> violations;
    /// The key is the provider and the id of the method or event.
    std::map<std::pair<const Provider*, u16>, IncompleteTp> incompleteTp;
    /// The segmented messages whose offsets are in a wrong unit, with the same key.
    std::map<std::pair<const Provider*, u16>, WrongTpOffsets> wrongTpOffsets;
    std::unordered_multimap<OpenCall::Key, OpenCall, net::Hash> openCalls;
    std::shared_ptr<index::Column<Exchange>> exchanges = std::make_shared<index::Column<Exchange>>();
};

/// Calls `visit(instance)` for every instance of a service.
template <class Instances, class Visit>
void forEachInstance(Instances& instances, u16 service, const Visit& visit)
{
    for (auto entry = instances.lower_bound({service}); entry != instances.end() && entry->first.service == service;
         ++entry)
        visit(entry->second);
}

/// The instances with one service id and instance id, which differ in their version or their host.
inline auto instancesWithId(const SomeIpState& state, u16 service, u16 id)
{
    const auto first = state.instances.lower_bound({service, id});
    return boost::make_iterator_range(first, std::find_if(first, state.instances.end(), [&](const auto& entry) {
                                          return entry.first.service != service || entry.first.id != id;
                                      }));
}

} // namespace reprowire::analysis::someip
