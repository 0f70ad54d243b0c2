#pragma once

#include "core/analysis/report_builder.h"
#include "core/analysis/someip/system.h"

namespace reprowire::analysis::someip {

/// The system as it is being described, with the words for its parts.
class SomeIpReporter {
public:
    SomeIpReporter(const System& known, ReportBuilder& into);

    /// "Climate 0x1234.1"
    std::string nameOf(u16 service, u16 instance) const;
    std::string nameOf(const Instance& instance) const { return nameOf(instance.key.service, instance.key.id); }
    /// "0x1234.1 method 0x0001"
    std::string nameOf(const Provider& provider, u16 member) const;
    std::string host(const net::IpAddress& address) const { return builder.names.host(address); }
    Properties subjectOf(const Provider& provider, u16 member) const;
    SystemNodeId hostItem(const net::IpAddress& address);
    /// A lane that also shows the host's reboots.
    Lane laneOf(std::string title, const Track& track, const net::IpAddress& host) const;
    /// The item of a method or an event, with what the two have in common.
    SystemNode memberItem(const Provider& provider, u16 member) const;
    Lane memberLane(const Provider& provider, u16 member, const Track& track) const;

    const System& system;
    ReportBuilder& builder;
    /// The calls that are unanswered by now.
    std::map<const Method*, Silence> silences;
};

std::string keyOf(const net::IpAddress& host);
std::string keyOf(const Instance& instance);
std::string keyOf(const Provider& provider, u16 member);
std::string keyOf(u16 service, u16 member, const Port& port);
Properties subjectOf(const Instance& instance);
/// A display filter for the messages of a service at one port.
std::string filterOf(const Port& port, u16 service);

/// Adds the items, lanes and findings of SOME/IP.
void describe(const System& system, ReportBuilder& builder);
SystemNodeId describeInstance(SomeIpReporter& reporter, const Instance& instance);
void describeSubscriptions(SomeIpReporter& reporter, const Instance& instance, SystemNodeId parent);
void describeSearches(SomeIpReporter& reporter);
void judgeHosts(SomeIpReporter& reporter);
void describeMethod(SomeIpReporter& reporter, const Provider& provider, u16 id, SystemNodeId parent);
void describeEvent(SomeIpReporter& reporter, const Provider& provider, u16 id, SystemNodeId parent);
void judgeMessages(SomeIpReporter& reporter);

} // namespace reprowire::analysis::someip
