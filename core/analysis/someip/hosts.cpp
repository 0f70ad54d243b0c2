#include "core/analysis/rules.h"
#include "core/analysis/someip/reporter.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::someip {

namespace {

/// Those whose subscriptions a reboot ended, and that do not subscribe again although there is an Offer.
std::vector<std::string> lostSubscribers(const SomeIpReporter& reporter, const net::IpAddress& host, Nanoseconds reboot)
{
    constexpr Nanoseconds patience = 2 * second;
    std::vector<std::string> lost;
    for (const auto& [key, instance] : reporter.system.instances) {
        if (key.host != host || instance.lastOffer.time < reboot || reporter.builder.end() - reboot < patience)
            continue;
        for (const auto& [who, subscription] : instance.subscriptions) {
            if (subscription.lease.hasBegun() && !subscription.left && subscription.asked &&
                subscription.asked->time < reboot)
                lost.push_back(phrase("{} ({} group {})", reporter.host(who.second), reporter.nameOf(instance),
                                      reporter.builder.names.eventgroup(key.service, who.first)));
        }
    }
    return lost;
}

void judgeReboots(SomeIpReporter& reporter, const net::IpAddress& address, const Host& host)
{
    ReportBuilder& builder = reporter.builder;
    const Period& first = host.reboots.periods.front();
    const std::vector<std::string> lost = lostSubscribers(reporter, address, host.reboots.periods.back().end);
    builder.add({&rule::reboot,
                 phrase("{} rebooted{} {}, {} after its last SD message: {}. That ends its offers and subscriptions.{}",
                        reporter.host(address),
                        host.reboots.count > 1 ? " " + times(host.reboots.count) + translated(", first") : "",
                        builder.at(first.end), durationText(first.length()), host.rebootSign,
                        lost.empty() ? "" : translated(" Not subscribed again: ") + listed(lost) + "."),
                 host.reboots,
                 keyOf(address),
                 {property::text("host", {}, address.text())}});
    const SystemNodeId item = reporter.hostItem(address);
    const LaneId lane = builder.add(Lane(reporter.host(address), host.track));
    builder.item(item).lanes.insert(builder.item(item).lanes.begin(), lane);
    builder.item(item).properties.push_back(property::count("reboots", "Reboots", host.reboots.count));
}

} // namespace

void judgeHosts(SomeIpReporter& reporter)
{
    for (const auto& [address, host] : reporter.system.hosts) {
        reporter.hostItem(address);
        if (host.reboots)
            judgeReboots(reporter, address, host);
        if (host.wrongPort)
            reporter.builder.add(
                {&rule::badEndpoint,
                 phrase("{} sends service discovery from port {}, not from the SD port {}. Stacks such as vsomeip "
                        "ignore it.",
                        reporter.host(address), host.wrongFlow.source.port, host.wrongFlow.destination.port),
                 host.wrongPort,
                 keyOf(address),
                 {property::text("host", {}, address.text())}});
    }
}

} // namespace reprowire::analysis::someip
