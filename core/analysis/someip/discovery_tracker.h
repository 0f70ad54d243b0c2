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
    /// Takes an SD message of `DiscoverTraffic`. Only its Offers are kept.
    void addDiscovered(const FrameContext& frame, const someip::Discovery& discovery);
    /// Call this for every TCP segment, so that the tracker knows which endpoints have connected.
    void addConnection(const FrameContext& frame);

private:
    /// One entry, with the message around it.
    struct EntryContext {
        const FrameContext& frame;
        const someip::Discovery& discovery;
        const someip::Entry& entry;
        net::IpAddress sender;
        /// The message is the sender's first one to this destination since it started.
        bool isFirstMessage;
    };
    struct LastSession {
        u16 id = 0;
        /// The messages with that id that have not been counted as stuck yet.
        std::vector<Moment> repeats{};
        Nanoseconds time = 0;
        bool isStuck = false;
    };

    void detectReboot(const FrameContext& frame, const someip::Message& message, const net::IpAddress& sender);
    void followSession(const FrameContext& frame, u16 session, const net::IpAddress& sender);
    void reboot(const net::IpAddress& host, const Moment& at);
    void checkSourcePort(const FrameContext& frame, const net::IpAddress& sender);
    ServiceInstance& instance(const someip::Entry& entry, const net::IpAddress& host);
    void offer(const EntryContext& context);
    void checkSubscriptionsAtOffer(ServiceInstance& offered, const Moment& at, bool isNewOffer) const;
    void stopOffer(const EntryContext& context);
    void withdraw(ServiceInstance& instance, const Moment& at);
    void subscribe(const EntryContext& context);
    std::vector<EntryProblem> problemsOfSubscribe(const EntryContext& context, const ServiceInstance& wanted) const;
    void answer(const EntryContext& context);

    SomeIpState& m_state;
    const Thresholds& m_thresholds;
    reprowire::someip::RebootDetector m_rebootDetector;
    std::map<reprowire::someip::RebootDetector::SessionRelation, LastSession> m_sessions;
    std::set<u16> m_groupPorts;
    std::set<net::Endpoint> m_connected;
    std::vector<bool> m_knownFlows;
};

} // namespace reprowire::analysis::someip
