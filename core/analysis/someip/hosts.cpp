#include "core/analysis/capture_findings.h"
#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

/// The subscribers that a reboot dropped, and that do not subscribe again although the service is offered again.
std::vector<const SubscriberRecord*> lostSubscribers(const SomeIpReporter& reporter, const net::IpAddress& host,
                                                     Nanoseconds reboot)
{
    constexpr Nanoseconds timeToResubscribe = 2 * second;
    std::vector<const SubscriberRecord*> lost;
    for (const auto& [key, instance] : reporter.state.instances) {
        if (key.host != host || instance.lastOffer.time < reboot || reporter.builder.end() - reboot < timeToResubscribe)
            continue;
        for (const auto& [id, subscription] : instance.subscriptions) {
            if (subscription.lease.hasBegun() && !subscription.unsubscribed && subscription.lastSubscribe &&
                subscription.lastSubscribe->time < reboot)
                lost.push_back(reporter.subscribers.at(&subscription));
        }
    }
    return lost;
}

} // namespace

void reportHosts(SomeIpReporter& reporter)
{
    ReportBuilder& builder = reporter.builder;
    for (const auto& [address, host] : reporter.state.hosts) {
        HostRecord& record = reporter.recordOf(address);
        // The session ids of two hosts with one address, and an id that never rises, only look like reboots.
        if (host.reboots && !host.stuckSessions && !builder.network.rivalsFor(address)) {
            record.reboots = host.reboots.count;
            record.lane = builder.addLane(Lane(builder.names().host(address), host.track));
            const HostRebooted rebooted{host.firstRebootSign,
                                        lostSubscribers(reporter, address, host.reboots.periods.back().end)};
            Finding& finding = builder.add(rebooted, &record, host.reboots);
            if (host.rebootsFollowStopOffers && rebooted.lostSubscribers.empty())
                finding.addCaveat(rebootFollowsStopOffer);
            else if (builder.coverage.cutsMessagesOf(address))
                finding.addCaveat(messagesMayBeCutOff);
        }
        if (host.stuckSessions)
            builder.add(SessionIdStuck{host.stuckSession}, &record, host.stuckSessions);
        if (host.trailingBytes)
            builder.add(TrailingBytes{}, &record, host.trailingBytes);
        if (host.wrongPort)
            builder.add(WrongSdPort{host.wrongFlow.source.port, host.wrongFlow.destination.port}, &record,
                        host.wrongPort);
    }
}

} // namespace reprowire::analysis::someip
