#pragma once

#include "core/analysis/someip/state.h"
#include "core/analysis/thresholds.h"
#include "core/someip/reboot_detector.h"

namespace reprowire::analysis::someip {

/// Follows service discovery: offers, finds, subscriptions and reboots.
class DiscoveryTracker {
public:
    DiscoveryTracker(SomeIpState& system, const Thresholds& thresholds) : m_state(system), m_thresholds(thresholds) {}

    void add(const FrameContext& frame, const someip::Message& message, const someip::Discovery& discovery);
    /// Call this for every TCP segment, so that the tracker knows which endpoints have connected.
    void addConnection(const FrameContext& frame);

private:
    /// One entry, with the message around it.
    struct EntryContext {
        const FrameContext& frame;
        const someip::Discovery& discovery;
        const someip::Entry& entry;
        net::IpAddress sender;
    };

    void detectReboot(const FrameContext& frame, const someip::Message& message, const net::IpAddress& sender);
    void reboot(const net::IpAddress& host, const Moment& at);
    void checkSourcePort(const FrameContext& frame, const net::IpAddress& sender);
    ServiceInstance& instance(const someip::Entry& entry, const net::IpAddress& host);
    void offer(const EntryContext& context);
    void withdraw(ServiceInstance& instance, const Moment& at);
    void subscribe(const EntryContext& context);
    std::vector<EntryProblem> problemsOfSubscribe(const EntryContext& context, const ServiceInstance& wanted) const;
    void answer(const EntryContext& context);

    SomeIpState& m_state;
    const Thresholds& m_thresholds;
    reprowire::someip::RebootDetector m_rebootDetector;
    std::set<u16> m_groupPorts;
    std::set<net::Endpoint> m_connected;
    std::vector<bool> m_knownFlows;
};

} // namespace reprowire::analysis::someip
