#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

ServiceRecord::State stateOfOffer(const Lease& offer, Nanoseconds now)
{
    using enum ServiceRecord::State;
    if (offer.isEnded())
        return Stopped;
    if (!offer.hasBegun())
        return NotOffered;
    return offer.holdsAt(now) ? Offered : Expired;
}

using DiscoveredServices = std::map<std::pair<TransportEndpoint, u16>, ServiceRecord*>;

Nanoseconds ttlOf(u32 seconds)
{
    return seconds == untilReboot ? never : seconds * second;
}

/// Adds what only Discover knows. What the capture itself shows about an Offer takes precedence.
DiscoveredServices reportDiscoveredOffers(SomeIpReporter& reporter)
{
    DiscoveredServices services;
    for (const auto& [key, offer] : reporter.state.discoveredOffers) {
        const auto known = reporter.state.instances.find(key);
        const bool isKnown = known != reporter.state.instances.end();
        if (isKnown && (known->second.offer.hasBegun() || known->second.offer.isEnded()))
            continue;
        reporter.recordOf(key.host);
        ServiceRecord& record =
            isKnown ? reporter.recordOf(known->second)
                    : reporter.builder.records().services.emplace_back(
                          ServiceRecord{.id = key.service, .instance = key.id, .host = key.host, .major = key.major});
        record.minor = offer.minor;
        record.ttl = ttlOf(offer.ttl);
        record.endpoints = offer.endpoints;
        record.state = ServiceRecord::State::Offered;
        for (const TransportEndpoint& endpoint : offer.endpoints)
            services[{endpoint, key.service}] = &record;
        Evidence evidence;
        evidence.add(offer.at);
        for (const EntryProblem& problem : offer.problems)
            reportUnusableOffer(reporter.builder, record, problem, evidence);
    }
    return services;
}

ServiceRecord& serviceRecordOf(SomeIpReporter& reporter, const Provider& provider, const DiscoveredServices& discovered)
{
    if (provider.instance)
        return reporter.recordOf(*provider.instance);
    if (const auto found = discovered.find({provider.endpoint, provider.service}); found != discovered.end())
        return *found->second;
    const net::IpAddress& host = provider.endpoint.endpoint.address;
    reporter.recordOf(host);
    return reporter.builder.records().services.emplace_back(ServiceRecord{
        .id = provider.service, .host = host, .major = provider.interfaceVersion, .endpoints = {provider.endpoint}});
}

void reportMembers(SomeIpReporter& reporter, const Provider& provider, ServiceRecord& service)
{
    const auto memberWithId = [&](u16 id) -> MemberRecord& {
        MemberRecord& member = reporter.recordOf(provider, id);
        if (!member.owner)
            service.members.push_back(&member);
        member.owner = &service;
        member.instance = service.instance;
        return member;
    };
    for (const auto& [id, source] : provider.events)
        reportEvent(reporter, provider, memberWithId(id));
    for (const auto& [id, method] : provider.methods) {
        reportMethod(reporter, provider, memberWithId(id));
        accountForCalls(reporter, method, memberWithId(id));
    }
}

} // namespace

SomeIpReporter::SomeIpReporter(const SomeIpState& tracked, ReportBuilder& into) : state(tracked), builder(into)
{
    for (const auto& [key, call] : state.openCalls) {
        if (!call.excused && builder.end() - call.at.time >= builder.thresholds.answerWait)
            call.addTo(m_unanswered.try_emplace(call.method, call.method->unanswered).first->second);
    }
    for (const auto& [key, instance] : state.instances) {
        for (const auto& [id, subscription] : instance.subscriptions)
            m_users.emplace(id.second, key.service);
    }
    std::map<const ServiceInstance*, std::vector<const Provider*>> providers;
    for (const auto& [key, provider] : state.providers) {
        providers[provider.instance].push_back(&provider);
        for (const auto& [id, method] : provider.methods) {
            for (const auto& [client, caller] : method.callers)
                m_users.emplace(client, provider.service);
        }
    }
    m_events.try_emplace(nullptr, nullptr, providers[nullptr]);
    for (const auto& [key, instance] : state.instances)
        m_events.try_emplace(&instance, &instance, providers[&instance]);
    for (const auto& [address, host] : state.hosts) {
        std::vector<Event>& reboots = m_reboots[address];
        Lane({}, host.track).forEach([&](const Event& reboot) { reboots.push_back(reboot); });
        std::ranges::stable_sort(reboots, {}, &Event::time);
    }
}

bool SomeIpReporter::isEncrypted(const ServiceInstance& instance, const net::IpAddress& client) const
{
    return std::ranges::any_of(instance.endpoints, [&](const TransportEndpoint& offered) {
        return builder.coverage.isEncrypted(offered.endpoint, offered.transport, client);
    });
}

HostRecord& SomeIpReporter::recordOf(const net::IpAddress& host)
{
    HostRecord*& record = m_hosts[host];
    if (!record)
        record =
            &builder.records().hosts.emplace_back(HostRecord{.address = host, .link = builder.network.linkOf({host})});
    return *record;
}

ServiceRecord& SomeIpReporter::recordOf(const ServiceInstance& instance)
{
    ServiceRecord*& record = m_services[&instance];
    if (record)
        return *record;
    const InstanceKey& key = instance.key;
    recordOf(key.host);
    record =
        &builder.records().services.emplace_back(ServiceRecord{.id = key.service,
                                                               .instance = key.id,
                                                               .host = key.host,
                                                               .major = key.major,
                                                               .endpoints = instance.endpoints,
                                                               .state = stateOfOffer(instance.offer, builder.end())});
    if (instance.offer.hasBegun()) {
        record->minor = instance.minor;
        record->ttl = ttlOf(instance.ttl);
    }
    return *record;
}

MemberRecord& SomeIpReporter::recordOf(const Provider& provider, u16 member)
{
    MemberRecord*& record = m_members[{&provider, member}];
    if (record)
        return *record;
    record = &builder.records().members.emplace_back(MemberRecord{.service = provider.service,
                                                                  .id = member,
                                                                  .isEvent = provider.events.contains(member),
                                                                  .server = provider.endpoint});
    if (provider.instance)
        record->instance = provider.instance->key.id;
    return *record;
}

Lane SomeIpReporter::laneWithReboots(std::string title, const Track& track, const net::IpAddress& host,
                                     Period period) const
{
    Lane lane(std::move(title), track);
    const auto known = m_reboots.find(host);
    if (known == m_reboots.end())
        return lane;
    const std::vector<Event>& reboots = known->second;
    const auto first = std::ranges::lower_bound(reboots, period.begin, {}, &Event::time);
    const auto last = std::ranges::upper_bound(first, reboots.end(), period.end, {}, &Event::time);
    lane.inferred.assign(first - (first == reboots.begin() ? 0 : 1), last + (last == reboots.end() ? 0 : 1));
    return lane;
}

Lane SomeIpReporter::memberLane(const Provider& provider, const MemberRecord& member, const Track& track,
                                Period period) const
{
    Lane lane = laneWithReboots(builder.names().member(member), track, member.server.endpoint.address, period);
    lane.numbers = Lane::Numbers::Session;
    if (const auto found = state.incompleteTp.find({&provider, member.id}); found != state.incompleteTp.end())
        lane.inferred.insert(lane.inferred.end(), found->second.marks.begin(), found->second.marks.end());
    return lane;
}

const UnansweredCalls& SomeIpReporter::unansweredCallsOf(const TrackedMethod& method) const
{
    const auto found = m_unanswered.find(&method);
    return found == m_unanswered.end() ? method.unanswered : found->second;
}

void report(const SomeIpState& state, ReportBuilder& builder)
{
    SomeIpReporter reporter(state, builder);
    for (const auto& [key, instance] : state.instances) {
        reportOffers(reporter, instance);
        reportSubscriptions(reporter, instance);
    }
    const DiscoveredServices discovered = reportDiscoveredOffers(reporter);
    for (const auto& [key, provider] : state.providers) {
        if (!provider.methods.empty() || !provider.events.empty())
            reportMembers(reporter, provider, serviceRecordOf(reporter, provider, discovered));
    }
    for (const auto& [key, instance] : state.instances) {
        for (const auto& [id, subscription] : instance.subscriptions)
            accountForSubscription(reporter, instance, subscription);
        accountForConnections(reporter, instance);
    }
    reportFinds(reporter);
    reportHosts(reporter);
    groupHosts(reporter);
    checkMessages(reporter);
}

} // namespace reprowire::analysis::someip
