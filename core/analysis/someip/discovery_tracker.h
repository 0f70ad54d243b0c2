#pragma once

#include "core/analysis/someip/system.h"
#include "core/analysis/thresholds.h"
#include "core/someip/reboot_detector.h"

namespace reprowire::analysis::someip {

/// Follows service discovery: offers, finds, subscriptions and reboots.
class DiscoveryTracker {
public:
    DiscoveryTracker(System& system, const Thresholds& thresholds) : m_system(system), m_thresholds(thresholds) {}

    void add(const FrameContext& place, const someip::Message& message, const someip::Discovery& discovery);
    /// Takes any TCP segment.
    void addConnection(const FrameContext& place);

private:
    /// One entry, with the message around it.
    struct Step {
        const FrameContext& place;
        const someip::Discovery& discovery;
        const someip::Entry& entry;
        net::IpAddress sender;
    };

    void watchCounter(const FrameContext& place, const someip::Message& message, const net::IpAddress& sender);
    void reboot(const net::IpAddress& host, const Moment& at);
    void watchPort(const FrameContext& place, const net::IpAddress& sender);
    Instance& instance(const someip::Entry& entry, const net::IpAddress& host);
    void offer(const Step& step);
    void withdraw(Instance& instance, const Moment& at);
    void subscribe(const Step& step);
    std::vector<std::string> doubtsAbout(const Step& step, const Instance& wanted) const;
    void answer(const Step& step);

    System& m_system;
    const Thresholds& m_thresholds;
    reprowire::someip::RebootDetector m_rebootDetector;
    std::set<u16> m_groupPorts;
    std::set<net::Endpoint> m_connected;
    std::vector<bool> m_knownFlows;
};

} // namespace reprowire::analysis::someip
