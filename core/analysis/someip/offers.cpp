#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

/// A cyclic Offer would have come within this time.
constexpr Nanoseconds offerWait = 2 * second;

void checkExpiry(ReportBuilder& builder, const ServiceInstance& instance, const ServiceRecord& record)
{
    Evidence evidence = instance.expiries;
    if (const std::optional<Nanoseconds> expiry = instance.offer.expiry(builder.end()))
        evidence.add({*expiry, builder.end()}, {instance.lastOffer.row});
    if (!evidence)
        return;
    Finding& finding = builder.add(OfferExpired{instance.ttl, instance.expiries.count > 0}, &record, evidence);
    builder.doubtIfFramesDropped(finding);
    if (!instance.offeredByMulticast && !builder.coverage.sawMulticast)
        finding.addCaveat(multicastNotCaptured);
}

/// Whether both are offered at the same time in the same network, and are not one server with two addresses.
bool compete(const ServiceInstance& left, const ServiceInstance& right, Nanoseconds now)
{
    if (left.key.id != right.key.id || left.key.major != right.key.major || left.vlan != right.vlan ||
        left.key.host.isV4() != right.key.host.isV4() || left.endpoints == right.endpoints ||
        left.key.service == foreignService)
        return false;
    // A server that replaces a dead one starts within the dead server's TTL, but after its last Offer.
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

void checkEndpoints(SomeIpReporter& reporter, const ServiceInstance& instance, const ServiceRecord& record)
{
    ReportBuilder& builder = reporter.builder;
    for (const auto& [problem, evidence] : instance.offerProblems)
        builder.add(UnusableOffer{problem}, &record, evidence,
                    fmt::format("{} {}", static_cast<int>(problem.kind), problem.endpoint.text()));
    const ServiceInstance* rival = nullptr;
    forEachInstance(reporter.state.instances, instance.key.service, [&](const ServiceInstance& other) {
        if (!rival && other.key < instance.key && compete(other, instance, builder.end()))
            rival = &other;
    });
    if (!rival)
        return;
    Evidence evidence;
    evidence.add(rival->firstOffer);
    evidence.add(instance.firstOffer);
    builder.add(CompetingOffers{rival->key.host}, &record, evidence);
}

/// How well an offered instance fits a Find, from worst to best.
enum class OfferFit : u8 { Nothing, OtherInstance, OtherMajor, OtherMinor, Match };

OfferFit fitOf(const ServiceInstance& instance, const FindKey& find)
{
    if (!instance.offer.hasBegun() && !instance.offer.isEnded())
        return OfferFit::Nothing;
    if (find.instance != anyInstance && find.instance != instance.key.id)
        return OfferFit::OtherInstance;
    if (find.major != anyMajor && find.major != instance.key.major)
        return OfferFit::OtherMajor;
    return find.minor != anyMinor && find.minor != instance.minor ? OfferFit::OtherMinor : OfferFit::Match;
}

struct ClosestOffer {
    OfferFit fit = OfferFit::Nothing;
    const ServiceInstance* instance = nullptr;
};

ClosestOffer closestTo(const SomeIpState& state, const FindKey& find)
{
    ClosestOffer best;
    forEachInstance(state.instances, find.service, [&](const ServiceInstance& instance) {
        if (const OfferFit fit = fitOf(instance, find); fit > best.fit)
            best = {fit, &instance};
    });
    return best;
}

void reportNotFound(ReportBuilder& builder, const FindRecord& record, const ClosestOffer& closest, Evidence finds)
{
    if (closest.instance && closest.instance->offer.hasBegun())
        finds.cite(closest.instance->firstOffer.row);
    if (closest.fit == OfferFit::OtherMajor) {
        builder.add(MajorVersionDiffers{}, &record, finds);
        return;
    }
    ServiceNotOffered notOffered;
    if (closest.instance && closest.fit == OfferFit::OtherMinor)
        notOffered.offeredMinor = closest.instance->minor;
    Finding& finding = builder.add(notOffered, &record, finds);
    if (!closest.instance && builder.end() - finds.periods.front().begin < offerWait)
        finding.addCaveat(captureEndsBeforeOffer);
}

} // namespace

void reportOffers(SomeIpReporter& reporter, const ServiceInstance& instance)
{
    ReportBuilder& builder = reporter.builder;
    ServiceRecord& record = reporter.recordOf(instance);
    Lane lane =
        reporter.laneWithReboots(phrase("{} on {}", builder.names().service(record), builder.names().host(record.host)),
                                 instance.track, record.host);
    lane.spans = instance.offer.spansUntil(builder.end());
    if (const std::optional<Nanoseconds> expiry = instance.offer.expiry(builder.end()))
        lane.inferred.emplace_back(Mark::Expired, Moment{*expiry, instance.lastOffer.row});
    record.lane = builder.addLane(std::move(lane));
    checkExpiry(builder, instance, record);
    checkEndpoints(reporter, instance, record);
}

void reportFinds(SomeIpReporter& reporter)
{
    ReportBuilder& builder = reporter.builder;
    for (const auto& [wanted, history] : reporter.state.finds) {
        const ClosestOffer closest = closestTo(reporter.state, wanted);
        reporter.recordOf(wanted.client);
        const std::string title =
            phrase("{} looks for {}", builder.names().host(wanted.client), builder.names().wanted(wanted));
        FindRecord& record =
            builder.records().finds.emplace_back(FindRecord{.wanted = wanted,
                                                            .count = history.finds.count,
                                                            .found = closest.fit == OfferFit::Match,
                                                            .lane = builder.addLane(Lane(title, history.track))});
        if (record.found || wanted.service == anyService)
            continue;
        if (closest.instance)
            record.closest = &reporter.recordOf(*closest.instance);
        reportNotFound(builder, record, closest, history.finds);
    }
}

} // namespace reprowire::analysis::someip
