#include "core/analysis/capture_findings.h"
#include "core/analysis/network/reporter.h"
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
    if (instance.expiriesWithoutLoss.count >= 2)
        builder.add(TtlBelowCycle{instance.ttl}, &record, instance.expiriesWithoutLoss);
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
        reportUnusableOffer(builder, record, problem, evidence);
    const ServiceInstance* rival = nullptr;
    for (const auto& [key, other] : instancesWithId(reporter.state, instance.key.service, instance.key.id)) {
        if (!rival && key < instance.key && compete(other, instance, builder.end()))
            rival = &other;
    }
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
    const auto consider = [&](const ServiceInstance& instance) {
        // Of several matching instances, the one that was offered last is the best.
        if (const OfferFit fit = fitOf(instance, find);
            fit > best.fit || (fit == OfferFit::Match && instance.lastOffer.time > best.instance->lastOffer.time))
            best = {fit, &instance};
    };
    for (const auto& [key, instance] : instancesWithId(state, find.service, find.instance))
        consider(instance);
    if (best.fit == OfferFit::Nothing || find.instance == anyInstance) {
        best = {};
        forEachInstance(state.instances, find.service, consider);
    }
    return best;
}

/// Returns false if the client cannot have heard the matching Offers.
bool checkHeard(SomeIpReporter& reporter, const FindRecord& record, const ServiceInstance& instance,
                const Evidence& finds)
{
    // Some stacks finish their repetition phase even after an Offer.
    constexpr Nanoseconds repetitionPhase = 1500 * millisecond;
    ReportBuilder& builder = reporter.builder;
    const FindKey& wanted = record.wanted;
    if (reporter.uses(wanted.client, wanted.service) || wanted.client == instance.key.host ||
        reporter.failedConnections.contains({wanted.client, wanted.service}) ||
        reporter.isEncrypted(instance, wanted.client))
        return true;
    Evidence both = finds;
    both.cite(instance.firstOffer.row);
    if (network::checkVlans(builder, &record, wanted.client, instance.key.host, both))
        return false;
    Evidence late;
    // Each Find has one period and one row, unless a message has the same entry twice.
    for (std::size_t i = 0; i < std::min(finds.periods.size(), finds.rows.size()); ++i) {
        if (anyContains(instance.offer.confirmedSpans(), finds.periods[i].begin))
            late.add(finds.periods[i], {finds.rows[i]});
    }
    if (wanted.instance == anyInstance || late.count < 3 || late.span().length() < repetitionPhase)
        return true;
    late.cite(instance.firstOffer.row);
    Finding& finding = builder.add(OfferNotHeard{instance.key.host}, &record, late);
    finding.otherHosts = {instance.key.host};
    if (!builder.coverage.sawUnicast(wanted.client, instance.key.host) &&
        !builder.coverage.sawUnicast(instance.key.host, wanted.client))
        finding.addCaveat(reactionNotCaptured);
    return false;
}

void reportNotFound(SomeIpReporter& reporter, const FindRecord& record, const ClosestOffer& closest, Evidence finds)
{
    ReportBuilder& builder = reporter.builder;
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
    if (!builder.coverage.cutSenders.empty() && closest.fit != OfferFit::OtherMinor)
        finding.addCaveat(messagesMayBeCutOff);
    if (!closest.instance && builder.end() - finds.periods.front().begin < offerWait)
        finding.addCaveat(captureEndsBeforeOffer);
    else if (closest.fit != OfferFit::OtherInstance && reporter.uses(record.wanted.client, record.wanted.service))
        finding.addCaveat(usesServiceAnyway);
}

} // namespace

void reportUnusableOffer(ReportBuilder& builder, const ServiceRecord& record, const EntryProblem& problem,
                         const Evidence& evidence)
{
    builder.add(UnusableOffer{problem}, &record, evidence,
                fmt::format("{} {}", static_cast<int>(problem.kind), problem.endpoint.text()));
}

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
    for (const TransportEndpoint& endpoint : instance.endpoints)
        builder.announcedEndpoints.push_back(
            {endpoint, &record, instance.offer.confirmedSpans(), instance.firstOffer.row});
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
        if (record.found)
            record.found = checkHeard(reporter, record, *closest.instance, history.finds);
        if (wanted.service != anyService)
            accountForFind(reporter, record, history, closest.fit == OfferFit::Match ? closest.instance : nullptr);
        if (closest.fit == OfferFit::Match || wanted.service == anyService)
            continue;
        if (closest.instance)
            record.closest = &reporter.recordOf(*closest.instance);
        reportNotFound(reporter, record, closest, history.finds);
    }
}

} // namespace reprowire::analysis::someip
