#include "core/analysis/rules.h"
#include "core/analysis/services/scene.h"
#include "core/wire/time_text.h"

namespace reprowire::analysis::services {

namespace {

/// Those whose subscriptions a reboot ended, and that do not subscribe again although there is an Offer.
std::vector<std::string> lostSubscribers(const Scene& scene, const net::IpAddress& host, Nanoseconds reboot)
{
    constexpr Nanoseconds patience = 2 * second;
    std::vector<std::string> lost;
    for (const auto& [key, instance] : scene.system.instances) {
        if (key.host != host || instance.lastOffer.time < reboot || scene.survey.end() - reboot < patience)
            continue;
        for (const auto& [who, subscription] : instance.subscriptions) {
            if (subscription.lease.hasBegun() && !subscription.left && subscription.asked &&
                subscription.asked->time < reboot)
                lost.push_back(phrase("{} ({} group {})", scene.host(who.second), scene.nameOf(instance),
                                      scene.survey.names.eventgroup(key.service, who.first)));
        }
    }
    return lost;
}

void judgeReboots(Scene& scene, const net::IpAddress& address, const Host& host)
{
    Survey& survey = scene.survey;
    const Period& first = host.reboots.periods.front();
    const std::vector<std::string> lost = lostSubscribers(scene, address, host.reboots.periods.back().end);
    survey.add({&rule::reboot,
                phrase("{} rebooted{} {}, {} after its last SD message: {}. That ends its offers and subscriptions.{}",
                       scene.host(address),
                       host.reboots.count > 1 ? " " + times(host.reboots.count) + translated(", first") : "",
                       survey.at(first.end), durationText(first.length()), host.rebootSign,
                       lost.empty() ? "" : translated(" Not subscribed again: ") + listed(lost) + "."),
                host.reboots,
                keyOf(address),
                {fact::text("host", {}, address.text())}});
    const ItemId item = scene.hostItem(address);
    const LaneId lane = survey.add(Lane(scene.host(address), host.track));
    survey.item(item).lanes.insert(survey.item(item).lanes.begin(), lane);
    survey.item(item).facts.push_back(fact::count("reboots", "Reboots", host.reboots.count));
}

} // namespace

void judgeHosts(Scene& scene)
{
    for (const auto& [address, host] : scene.system.hosts) {
        scene.hostItem(address);
        if (host.reboots)
            judgeReboots(scene, address, host);
        if (host.wrongPort)
            scene.survey.add(
                {&rule::badEndpoint,
                 phrase("{} sends service discovery from port {}, not from the SD port {}. Stacks such as vsomeip "
                        "ignore it.",
                        scene.host(address), host.wrongFlow.source.port, host.wrongFlow.destination.port),
                 host.wrongPort,
                 keyOf(address),
                 {fact::text("host", {}, address.text())}});
    }
}

} // namespace reprowire::analysis::services
