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

void groupHosts(SomeIpReporter& reporter)
{
    for (const auto& [key, provider] : reporter.state.providers) {
        for (const auto& [id, method] : provider.methods) {
            for (const auto& [client, caller] : method.callers)
                reporter.recordOf(client);
        }
    }
    for (const StreamRecord& stream : reporter.builder.records().streams) {
        if (stream.kind == StreamRecord::Kind::Event && !stream.destination.address.isMulticast())
            reporter.recordOf(stream.destination.address);
    }
    // The hosts behind a router share its MAC address too, but they are in one VLAN, or in none.
    std::map<std::string, std::vector<HostRecord*>> candidates;
    const std::map<net::IpAddress, std::string>& names = reporter.builder.settings().hosts;
    for (HostRecord& host : reporter.builder.records().hosts) {
        if (const auto named = names.find(host.address); named != names.end())
            candidates["name " + named->second].push_back(&host);
        else if (host.link.macs.size() == 1 && *host.link.macs.begin() != 0)
            candidates[net::macText(*host.link.macs.begin())].push_back(&host);
    }
    for (const auto& [key, hosts] : candidates) {
        std::set<std::pair<u16, bool>> networks;
        const bool isOneEach = std::ranges::all_of(hosts, [&](const HostRecord* host) {
            return std::ranges::all_of(host->link.vlans,
                                       [&](u16 vlan) { return networks.emplace(vlan, host->address.isV4()).second; });
        });
        if (hosts.size() < 2 || (!isOneEach && !key.starts_with("name ")))
            continue;
        const HostRecord* first = std::ranges::min(hosts, {}, &HostRecord::address);
        for (HostRecord* host : hosts)
            host->ecu = first;
    }
}

} // namespace reprowire::analysis::someip
