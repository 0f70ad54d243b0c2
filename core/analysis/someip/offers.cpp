#include "core/analysis/rules.h"
#include "core/analysis/someip/reporter.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::someip {

namespace {

/// A cyclic Offer would have come within this time.
constexpr Nanoseconds offerWait = 2 * second;

std::string_view stateOf(const Instance& instance, Nanoseconds now)
{
    const Lease& offer = instance.offer;
    return offer.isEnded() ? "stopped" : !offer.hasBegun() ? "not offered" : offer.holdsAt(now) ? "offered" : "expired";
}

void judgeExpiry(SomeIpReporter& reporter, const Instance& instance)
{
    ReportBuilder& builder = reporter.builder;
    Evidence evidence = instance.expiries;
    if (const std::optional<Nanoseconds> expiry = instance.offer.expiry(builder.end()))
        evidence.add({*expiry, builder.end()}, {instance.lastOffer.row});
    if (!evidence)
        return;
    const std::string how = evidence.count > 1  ? phrase("It happened {}, for up to {}", times(evidence.count),
                                                         durationText(evidence.longest))
                            : instance.expiries ? phrase("It was gone for {}", durationText(evidence.longest))
                                                : translated("It never came back");
    Finding finding{
        &rule::offerExpired,
        phrase("{}: the Offer of {} ran out {} after its TTL of {} s, with no renewal and no StopOffer. {}.{}",
               reporter.nameOf(instance), reporter.host(instance.key.host), builder.at(evidence.periods.front().begin),
               instance.ttl, how, builder.dropCaveat()),
        evidence, keyOf(instance), subjectOf(instance)};
    if (!instance.offeredToAll && !builder.coverage.sawMulticast)
        finding.excuse("The capture sees no multicast, by which Offers are renewed.");
    builder.add(std::move(finding));
}

/// Whether both are offered at one time in one network, and are not one server with two addresses.
bool compete(const Instance& left, const Instance& right, Nanoseconds now)
{
    if (left.key.id != right.key.id || left.key.major != right.key.major || left.vlan != right.vlan ||
        left.key.host.isV4() != right.key.host.isV4() || left.ports == right.ports ||
        left.key.service == someip::foreignService)
        return false;
    // One that takes over from another that has died overlaps its TTL, but not its Offers.
    const Period both =
        Period{left.firstOffer.time, left.lastOffer.time}.overlap({right.firstOffer.time, right.lastOffer.time});
    const std::vector<Period> others = right.offer.spansUntil(now);
    for (const Period& span : left.offer.spansUntil(now)) {
        if (std::any_of(others.begin(), others.end(),
                        [&](const Period& other) { return span.overlap(other).overlap(both).length() > 0; }))
            return true;
    }
    return false;
}

void judgeEndpoints(SomeIpReporter& reporter, const Instance& instance)
{
    const std::string name = reporter.nameOf(instance);
    for (const auto& [flaw, evidence] : instance.badEndpoints) {
        reporter.builder.add(
            {&rule::badEndpoint,
             phrase("{}: no client can use the Offer of {}, since {}.", name, reporter.host(instance.key.host), flaw),
             evidence, keyOf(instance), subjectOf(instance)});
    }
    const Instance* rival = nullptr;
    forEachInstance(reporter.system.instances, instance.key.service, [&](const Instance& other) {
        if (!rival && other.key < instance.key && compete(other, instance, reporter.builder.end()))
            rival = &other;
    });
    if (!rival)
        return;
    Evidence evidence;
    evidence.add(rival->firstOffer);
    evidence.add(instance.firstOffer);
    reporter.builder.add({&rule::badEndpoint,
                          phrase("{} is offered by both {} and {} at the same time, so a client may use either.", name,
                                 reporter.host(rival->key.host), reporter.host(instance.key.host)),
                          evidence, keyOf(instance), subjectOf(instance)});
}

/// The offer that comes closest to a Find.
struct Closest {
    enum Fit : u8 { Nothing, OtherInstance, OtherMajor, OtherMinor, Match };
    Fit fit = Nothing;
    const Instance* instance = nullptr;
};

Closest closestTo(const System& system, const FindKey& find)
{
    Closest best;
    forEachInstance(system.instances, find.service, [&](const Instance& instance) {
        const Closest::Fit fit =
            find.instance != someip::anyInstance && find.instance != instance.key.id ? Closest::OtherInstance
            : find.major != someip::anyMajor && find.major != instance.key.major     ? Closest::OtherMajor
            : find.minor != someip::anyMinor && find.minor != instance.minor         ? Closest::OtherMinor
                                                                                     : Closest::Match;
        if ((instance.offer.hasBegun() || instance.offer.isEnded()) && fit > best.fit)
            best = {fit, &instance};
    });
    return best;
}

Finding findingOf(const SomeIpReporter& reporter, const FindKey& find, const Search& search, const Closest& closest)
{
    const std::string name = reporter.nameOf(find.service, find.instance);
    const std::string client = reporter.host(find.client);
    Finding finding{
        closest.fit == Closest::OtherMajor ? &rule::versionMismatch : &rule::serviceNotOffered, {}, search.finds};
    finding.subject = {property::id("service", {}, find.service), property::number("instance", {}, find.instance),
                       property::text("host", {}, find.client.text())};
    const Instance* near = closest.instance;
    if (near && near->offer.hasBegun())
        finding.evidence.cite(near->firstOffer.row);
    if (near && closest.fit == Closest::OtherMajor) {
        finding.text = phrase("{}: {} looks for major version {}, but {} offers version {}.", name, client, find.major,
                              reporter.host(near->key.host), near->key.major);
        return finding;
    }
    finding.text = phrase("{}: {} looked for it {}, but no Offer matches.", name, client, times(search.finds.count));
    if (near && closest.fit == Closest::OtherMinor)
        finding.text += phrase(" It asks for minor version {}, and {} offers {}.", find.minor,
                               reporter.host(near->key.host), near->minor);
    else if (near)
        finding.text += phrase(" {} offers instance {}.", reporter.host(near->key.host), near->key.id);
    if (!near && reporter.builder.end() - search.finds.periods.front().begin < offerWait)
        finding.excuse("The capture ends before an Offer was due.");
    return finding;
}

} // namespace

SystemNodeId describeInstance(SomeIpReporter& reporter, const Instance& instance)
{
    ReportBuilder& builder = reporter.builder;
    const InstanceKey& key = instance.key;
    const bool offered = instance.offer.hasBegun();
    Lane lane = reporter.laneOf(phrase("{} on {}", reporter.nameOf(instance), reporter.host(key.host)), instance.track,
                                key.host);
    lane.spans = instance.offer.spansUntil(builder.end());
    if (const std::optional<Nanoseconds> expiry = instance.offer.expiry(builder.end()))
        lane.inferred.emplace_back(Mark::Expired, Moment{*expiry, instance.lastOffer.row});

    std::string filter = fmt::format(
        "(someipsd.entry.serviceid == 0x{:04x} and someipsd.entry.instanceid in {{{}, 0xffff}})", key.service, key.id);
    std::vector<std::string> ports;
    for (const Port& port : instance.ports) {
        ports.push_back(port.text());
        filter += fmt::format(" or ({})", filterOf(port, key.service));
    }
    const std::string_view state = stateOf(instance, builder.end());
    SystemNode item{.kind = SystemNode::Kind::Service,
                    .key = keyOf(instance),
                    .title = reporter.nameOf(instance),
                    .remark =
                        fmt::format("v{}{}, {}", key.major, offered ? fmt::format(".{}", instance.minor) : "", state),
                    .properties = subjectOf(instance),
                    .filter = std::move(filter),
                    .lanes = {builder.add(std::move(lane))},
                    .nameable = fmt::format("0x{:04x}", key.service)};
    item.properties.insert(
        item.properties.end(),
        {property::number("major", "Major version", key.major),
         property::number("minor", "Minor version", offered ? std::optional<i64>(instance.minor) : std::nullopt),
         property::list("endpoints", "Endpoints", ports),
         property::duration("ttl", "TTL",
                            !offered
                                ? std::nullopt
                                : std::optional(instance.ttl == someip::untilReboot ? never : instance.ttl * second)),
         property::text("state", "State", state)});
    judgeExpiry(reporter, instance);
    judgeEndpoints(reporter, instance);
    return builder.add(reporter.hostItem(key.host), std::move(item));
}

void describeSearches(SomeIpReporter& reporter)
{
    ReportBuilder& builder = reporter.builder;
    for (const auto& [find, search] : reporter.system.searches) {
        const Closest closest = closestTo(reporter.system, find);
        const bool satisfied = closest.fit == Closest::Match || find.service == someip::anyService;
        const std::string name = reporter.nameOf(find.service, find.instance) +
                                 (find.major == someip::anyMajor ? "" : fmt::format(" v{}", find.major));
        const std::string key = fmt::format("find {}.{}.{}.{} by {}", find.service, find.instance, find.major,
                                            find.minor, find.client.text());
        builder.add(
            reporter.hostItem(find.client),
            {.kind = SystemNode::Kind::Find,
             .key = key,
             .title = translated("Looks for ") + name,
             .remark = closest.fit == Closest::Match ? "found"
                       : satisfied                   ? ""
                                                     : "not found",
             .properties = {property::id("service", "Service", find.service),
                            property::count("finds", "Finds", search.finds.count)},
             .filter = fmt::format("someipsd.entry.serviceid == 0x{:04x}", find.service),
             .lanes = {builder.add(Lane(phrase("{} looks for {}", reporter.host(find.client), name), search.track))},
             .nameable = fmt::format("0x{:04x}", find.service)});
        if (satisfied)
            continue;
        if (closest.instance)
            builder.item(builder.idOf(key))
                .lanes.push_back(builder.item(builder.idOf(keyOf(*closest.instance))).lanes.front());
        Finding finding = findingOf(reporter, find, search, closest);
        finding.about = key;
        builder.add(std::move(finding));
    }
}

} // namespace reprowire::analysis::someip
