#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/someip/event_stream.h"
#include "core/analysis/someip/lease.h"

#include <deque>
#include <unordered_map>

namespace reprowire::analysis::someip {

struct Port {
    net::Endpoint endpoint{};
    net::Transport transport = net::Transport::None;

    std::string text() const { return (transport == net::Transport::Tcp ? "TCP " : "UDP ") + endpoint.text(); }
    auto operator<=>(const Port&) const = default;
};

/// What one client has asked of one eventgroup.
struct Subscription {
    std::vector<Port> ports{};
    std::optional<net::Endpoint> multicast{};
    Lease lease{};
    /// The latest Subscribe.
    std::optional<Moment> asked{};
    bool awaitsAnswer = false;
    bool refused = false;
    /// It has sent a StopSubscribe.
    bool left = false;
    /// What the latest Subscribe could be refused for.
    std::vector<std::string> doubts{};
    std::set<std::string> reasons{};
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

/// A service instance that is offered, or only subscribed to.
struct Instance {
    InstanceKey key{};
    u32 minor = 0;
    u32 ttl = 0;
    u16 vlan = 0;
    std::vector<Port> ports{};
    Lease offer{};
    Moment firstOffer{};
    Moment lastOffer{};
    bool offeredToAll = false;
    /// Those after which it was offered again or its host restarted.
    Evidence expiries{};
    std::map<std::string, Evidence> badEndpoints{};
    /// By eventgroup and client.
    std::map<std::pair<u16, net::IpAddress>, Subscription> subscriptions{};
    Track track{};
};

/// Calls of one method that were not answered.
struct Silence {
    struct Call {
        Moment at;
        u16 session;
    };
    std::vector<Call> calls{};
    std::set<net::IpAddress> clients{};
    /// How many went to a service whose offer had ended.
    u64 unoffered = 0;
};

struct Provider;

struct Method {
    const Provider* provider = nullptr;
    Track track{};
    Meter meter{};
    Distribution responseTime{};
    u64 requests = 0;
    u64 fireAndForgets = 0;
    /// By return code.
    std::map<u8, Evidence> failures{};
    Evidence late{};
    Silence silence{};
};

struct EventSource {
    /// Unique, and never 0.
    u32 number = 0;
    /// By flow.
    std::map<u32, EventStream> streams{};
};

/// A service at one port. The header names no instance, and traffic may come before any Offer.
struct Provider {
    Port port{};
    u16 service = 0;
    u8 interfaceVersion = 0;
    /// The one that was last offered here.
    const Instance* instance = nullptr;
    std::map<u16, Method> methods{};
    std::map<u16, EventSource> events{};
};

/// After this, the events of a service may rightly have paused.
struct Break {
    Nanoseconds time = 0;
    u16 service = someip::anyService;
    std::optional<net::IpAddress> client{};
};

struct Host {
    Evidence reboots{};
    /// How the first showed.
    std::string rebootSign{};
    std::vector<Break> breaks{};
    Evidence wrongPort{};
    net::Flow wrongFlow{};
    SessionLedger ledger{};
    Track track{};
};

struct FindKey {
    net::IpAddress client{};
    u16 service = 0;
    u16 instance = 0;
    u8 major = 0;
    u32 minor = 0;

    auto operator<=>(const FindKey&) const = default;
};

struct Search {
    Evidence finds{};
    Track track{};
};

/// A rule of the protocol that one host breaks with one method or event.
struct Violation {
    enum class Kind : u8 {
        UnaskedAnswer,
        ErrorForEvent,
        ErrorForFireAndForget,
        CodeOnRequest,
        ErrorWithoutCode,
        OtherVersion
    };

    Kind kind = Kind::UnaskedAnswer;
    net::IpAddress sender{};
    net::IpAddress receiver{};
    const Provider* provider = nullptr;
    u16 method = 0;
    /// The return code or interface version that was sent, and the version that was offered.
    u8 sent = 0;
    u8 offered = 0;

    auto order() const
    {
        return std::tie(kind, sender, receiver, provider->port, provider->service, method, sent, offered);
    }
    bool operator<(const Violation& other) const { return order() < other.order(); }
};

/// Segmented messages of one method or event that never became whole.
struct Breakage {
    index::BrokenMessage first{};
    net::IpAddress sender{};
    Evidence evidence{};
    std::vector<Event> marks{};
};

/// A request that awaits its answer.
struct Call {
    struct Key {
        net::IpAddress client{};
        u64 ids = 0;

        u64 hash() const { return mixHash(client.hash(), ids); }
        bool operator==(const Key&) const = default;
    };

    Moment at{};
    net::Flow flow{};
    Method* method = nullptr;
    u16 session = 0;
    bool unoffered = false;
    /// It is malformed or incomplete, or part of the answer has come.
    bool excused = false;

    void addTo(Silence& silence) const
    {
        silence.calls.push_back({at, session});
        silence.clients.insert(flow.source.address);
        silence.unoffered += unoffered ? 1 : 0;
    }
};

/// All that is known of SOME/IP in a capture.
struct System {
    Provider& provider(const Port& port, u16 service)
    {
        return providers.try_emplace({port, service}, Provider{port, service}).first->second;
    }

    std::map<net::IpAddress, Host> hosts;
    std::map<InstanceKey, Instance> instances;
    std::map<std::pair<Port, u16>, Provider> providers;
    std::map<FindKey, Search> searches;
    std::map<Violation, Evidence> violations;
    std::map<std::pair<const Provider*, u16>, Breakage> breakages;
    std::unordered_multimap<Call::Key, Call, net::Hash> openCalls;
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
