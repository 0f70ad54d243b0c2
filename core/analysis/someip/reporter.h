#pragma once

#include "core/analysis/report_builder.h"
#include "core/analysis/someip/state.h"

namespace reprowire::analysis::someip {

/// What the SOME/IP checks share: the trackers' state, and the records that have been made from it.
class SomeIpReporter {
public:
    SomeIpReporter(const SomeIpState& tracked, ReportBuilder& into);

    /// These three add the record when it is first asked for.
    HostRecord& recordOf(const net::IpAddress& host);
    ServiceRecord& recordOf(const ServiceInstance& instance);
    MemberRecord& recordOf(const Provider& provider, u16 member);

    /// A lane that also shows the reboots of the host.
    Lane laneWithReboots(std::string title, const Track& track, const net::IpAddress& host) const;
    Lane memberLane(const Provider& provider, const MemberRecord& member, const Track& track) const;
    /// Includes the calls that are still open but overdue.
    const UnansweredCalls& unansweredCallsOf(const TrackedMethod& method) const;

    const SomeIpState& state;
    ReportBuilder& builder;
    std::map<const Subscription*, const SubscriberRecord*> subscribers;

private:
    std::map<net::IpAddress, HostRecord*> m_hosts;
    std::map<const ServiceInstance*, ServiceRecord*> m_services;
    std::map<std::pair<const Provider*, u16>, MemberRecord*> m_members;
    std::map<const TrackedMethod*, UnansweredCalls> m_unanswered;
};

/// Adds the records, lanes and findings of SOME/IP.
void report(const SomeIpState& state, ReportBuilder& builder);
void reportOffers(SomeIpReporter& reporter, const ServiceInstance& instance);
void reportSubscriptions(SomeIpReporter& reporter, const ServiceInstance& instance);
void reportEvent(SomeIpReporter& reporter, const Provider& provider, MemberRecord& member);
void reportMethod(SomeIpReporter& reporter, const Provider& provider, MemberRecord& member);
void reportFinds(SomeIpReporter& reporter);
void reportHosts(SomeIpReporter& reporter);
void checkMessages(SomeIpReporter& reporter);

} // namespace reprowire::analysis::someip
