#pragma once

#include "core/analysis/report_builder.h"
#include "core/analysis/someip/instance_events.h"

namespace reprowire::analysis::someip {

/// What the SOME/IP checks share: the trackers' state, and the records that have been made from it.
class SomeIpReporter {
public:
    SomeIpReporter(const SomeIpState& tracked, ReportBuilder& into);

    /// These three add the record when it is first asked for.
    HostRecord& recordOf(const net::IpAddress& host);
    ServiceRecord& recordOf(const ServiceInstance& instance);
    MemberRecord& recordOf(const Provider& provider, u16 member);

    /// A lane that also shows the reboots of the host: those in the period, and the next one on each side.
    Lane laneWithReboots(std::string title, const Track& track, const net::IpAddress& host,
                         Period period = {INT64_MIN, never}) const;
    Lane memberLane(const Provider& provider, const MemberRecord& member, const Track& track,
                    Period period = {INT64_MIN, never}) const;
    /// Includes the calls that are still open but overdue.
    const UnansweredCalls& unansweredCallsOf(const TrackedMethod& method) const;
    /// Null stands for the endpoints that no Offer names.
    const InstanceEvents& eventsOf(const ServiceInstance* instance) const { return m_events.at(instance); }
    /// Whether the client subscribes to the service or calls it, at any instance.
    bool uses(const net::IpAddress& client, u16 service) const { return m_users.contains({client, service}); }
    /// Whether TLS or DTLS hides what the client and an endpoint of the instance send to each other.
    bool isEncrypted(const ServiceInstance& instance, const net::IpAddress& client) const;

    const SomeIpState& state;
    ReportBuilder& builder;
    std::map<const Subscription*, const SubscriberRecord*> subscribers;
    /// The clients that try to reach a service in vain, and so have heard its Offer. The key is as for `uses`.
    std::map<std::pair<net::IpAddress, u16>, RowId> failedConnections;

private:
    std::map<net::IpAddress, HostRecord*> m_hosts;
    std::map<const ServiceInstance*, ServiceRecord*> m_services;
    std::map<std::pair<const Provider*, u16>, MemberRecord*> m_members;
    std::map<const TrackedMethod*, UnansweredCalls> m_unanswered;
    std::map<const ServiceInstance*, InstanceEvents> m_events;
    /// The marks of each host's reboots.
    std::map<net::IpAddress, std::vector<Event>> m_reboots;
    std::set<std::pair<net::IpAddress, u16>> m_users;
};

/// Adds the records, lanes and findings of SOME/IP.
void report(const SomeIpState& state, ReportBuilder& builder);
void reportOffers(SomeIpReporter& reporter, const ServiceInstance& instance);
void reportSubscriptions(SomeIpReporter& reporter, const ServiceInstance& instance);
/// Checks that a subscriber gets events at all, and the values of fields at once.
void checkFirstEvents(SomeIpReporter& reporter, const ServiceInstance& instance, const Subscription& subscription);
/// Checks that the events of a stream last as long as the subscription does, and no longer.
void checkLastEvent(SomeIpReporter& reporter, const Provider& provider, const EventStream& stream,
                    const StreamRecord& record);
void reportEvent(SomeIpReporter& reporter, const Provider& provider, MemberRecord& member);
void reportMethod(SomeIpReporter& reporter, const Provider& provider, MemberRecord& member);
/// These add the deliveries.
void accountForSubscription(SomeIpReporter& reporter, const ServiceInstance& instance,
                            const Subscription& subscription);
void accountForCalls(SomeIpReporter& reporter, const TrackedMethod& method, const MemberRecord& member);
/// `offer` is null if no Offer matches the Find.
void accountForFind(SomeIpReporter& reporter, const FindRecord& record, const FindHistory& history,
                    const ServiceInstance* offer);
/// Adds a delivery for each client that tries to reach an offered endpoint and gets no message through.
void accountForConnections(SomeIpReporter& reporter, const ServiceInstance& instance);
void reportUnusableOffer(ReportBuilder& builder, const ServiceRecord& record, const EntryProblem& problem,
                         const Evidence& evidence);
void reportFinds(SomeIpReporter& reporter);
void reportHosts(SomeIpReporter& reporter);
/// Adds the hosts that only call or only receive, and finds the addresses that belong to one ECU.
void groupHosts(SomeIpReporter& reporter);
void checkMessages(SomeIpReporter& reporter);

} // namespace reprowire::analysis::someip
