#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/someip/event_stream.h"
#include "core/analysis/someip/lease.h"
#include "core/analysis/someip/problems.h"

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
    /// The expiries that have ended, because the instance was offered again or its host rebooted.
    Evidence expiries{};
    std::map<EntryProblem, Evidence> offerProblems{};
    /// The key is the eventgroup and the client.
    std::map<std::pair<u16, net::IpAddress>, Subscription> subscriptions{};
    Track track{};
};

/// The calls of one method that were not answered.
struct UnansweredCalls {
    struct Call {
        Moment at;
        u16 session;
    };
    std::vector<Call> calls{};
    std::set<net::IpAddress> clients{};
    /// How many of the calls went to a service whose Offer had ended.
    u64 afterOfferEnded = 0;
};

struct Provider;

struct TrackedMethod {
    const Provider* provider = nullptr;
    Track track{};
    Meter meter{};
    Distribution responseTime{};
    u64 requests = 0;
    u64 fireAndForgets = 0;
    /// The key is the return code.
    std::map<u8, Evidence> failures{};
    Evidence lateResponses{};
    UnansweredCalls unanswered{};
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
    std::vector<ServiceInterruption> interruptions{};
    /// The SD messages that were not sent from the SD port, and the flow of the last one.
    Evidence wrongPort{};
    net::Flow wrongFlow{};
    SessionIdHistory sessionIds{};
    Track track{};
};

struct FindHistory {
    Evidence finds{};
    Track track{};
};

/// The segmented messages of one method or event that could not be reassembled.
struct IncompleteTp {
    index::BrokenMessage first{};
    net::IpAddress sender{};
    Evidence evidence{};
    std::vector<Event> marks{};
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
    u16 session = 0;
    bool afterOfferEnded = false;
    /// A missing answer is not a fault, because the request is malformed or incomplete, or part of the answer has come.
    bool excused = false;

    void addTo(UnansweredCalls& unanswered) const
    {
        unanswered.calls.push_back({at, session});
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

    std::map<net::IpAddress, TrackedHost> hosts;
    std::map<InstanceKey, ServiceInstance> instances;
    std::map<std::pair<TransportEndpoint, u16>, Provider> providers;
    std::map<FindKey, FindHistory> finds;
    std::map<Violation, Evidence> violations;
    /// The key is the provider and the id of the method or event.
    std::map<std::pair<const Provider*, u16>, IncompleteTp> incompleteTp;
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

} // namespace reprowire::analysis::someip
