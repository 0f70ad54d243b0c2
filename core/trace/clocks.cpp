#include "core/trace/clocks.h"

#include "core/util/quantile.h"

#include <numeric>

namespace reprowire::trace {

namespace {

using Basis = PointClock::Basis;
using Differences = std::vector<SharedTraffic::Difference>;

/// The clock of one point against that of another.
struct ClockLink {
    std::size_t from = 0;
    std::size_t to = 0;
    PointClock clock{};
    /// The shortest one-way delay. An estimate over a short link has the smallest error.
    Nanoseconds delay = 0;

    ClockLink reversed() const
    {
        const capture::ClockCorrection& own = clock.correction;
        return {to, from, {{-own.offset, -own.drift, own.at + own.offset}, clock.basis}, delay};
    }
};

std::vector<Nanoseconds> withoutDrift(const Differences& differences, double drift, Nanoseconds start)
{
    std::vector<Nanoseconds> values;
    for (const auto& [time, later] : differences)
        values.push_back(later - std::llround(drift * static_cast<double>(time - start)));
    return values;
}

/// The median slope between the medians of eight parts, which a period with full queues cannot tilt.
double slopeOf(Differences differences)
{
    constexpr std::size_t parts = 8;
    std::ranges::sort(differences, {}, &SharedTraffic::Difference::time);
    Differences medians;
    for (std::size_t i = 0; i < parts; ++i) {
        const std::span part =
            std::span(differences).subspan(differences.size() * i / parts, differences.size() / parts);
        std::ranges::sort(part, {}, &SharedTraffic::Difference::later);
        medians.push_back(part[part.size() / 2]);
    }
    std::vector<double> slopes{0};
    for (std::size_t i = 0; i < parts; ++i) {
        for (std::size_t k = i + 2; k < parts; ++k) {
            if (medians[k].time > medians[i].time)
                slopes.push_back(static_cast<double>(medians[k].later - medians[i].later) /
                                 static_cast<double>(medians[k].time - medians[i].time));
        }
    }
    std::ranges::sort(slopes);
    return slopes[slopes.size() / 2];
}

/// It is 0 unless the drift stands out from the jitter. A growing queue tilts only one direction, so the sender with
/// the smallest slope decides.
double driftOf(const SharedTraffic& shared)
{
    constexpr std::size_t fewest = 16;
    constexpr double fastestDrift = 2e-3;
    std::vector<std::pair<Nanoseconds, const Differences*>> spans;
    for (const auto& [sender, differences] : shared.differences) {
        const auto [earliest, latest] = std::ranges::minmax(differences, {}, &SharedTraffic::Difference::time);
        if (differences.size() >= fewest)
            spans.emplace_back(latest.time - earliest.time, &differences);
    }
    std::optional<double> drift;
    for (const auto& [span, differences] : spans) {
        if (span < std::ranges::max(spans).first / 2)
            continue;
        const double slope = slopeOf(*differences);
        std::vector<Nanoseconds> rest = withoutDrift(*differences, slope, differences->front().time);
        const Nanoseconds jitter = quantileOf(rest, 0.75) - quantileOf(rest, 0.25);
        const bool standsOut = std::abs(slope) * static_cast<double>(span) > static_cast<double>(2 * jitter + 20'000);
        if (std::abs(slope) < fastestDrift && (!drift || std::abs(slope) < std::abs(*drift)))
            drift = standsOut ? slope : 0;
    }
    return drift.value_or(0);
}

/// The senders whose datagrams pass the first point before the other, and those that go the other way. Both sets are
/// empty if the traffic does not show two directions.
std::array<std::set<net::IpAddress>, 2> sidesOf(const SharedTraffic& shared, const Traffic& traffic, double drift)
{
    struct Spread {
        Nanoseconds median = 0;
        net::IpAddress sender{};
        Nanoseconds width = 0;

        auto operator<=>(const Spread&) const = default;
    };
    std::map<net::IpAddress, Spread> spreads;
    std::vector<Spread> reliable;
    for (const auto& [sender, differences] : shared.differences) {
        std::vector<Nanoseconds> values = withoutDrift(differences, drift, traffic.points[shared.first].period.begin);
        spreads[sender] = {quantileOf(values, 0.5), sender, quantileOf(values, 0.9) - quantileOf(values, 0.1)};
        if (values.size() >= 3)
            reliable.push_back(spreads[sender]);
    }
    std::array<std::set<net::IpAddress>, 2> sides;
    const auto separate = [&](const Spread& one, const Spread& other) {
        sides[0].insert(std::max(one, other).sender);
        sides[1].insert(std::min(one, other).sender);
    };
    // If most datagrams from one host to another pass both points, the two hosts are on opposite sides.
    for (const auto& [id, count] : shared.counts) {
        const auto& [source, destination] = traffic.routes[id];
        const u32 most = std::max(traffic.points[shared.first].counts[id], traffic.points[shared.other].counts[id]);
        if (source != destination && 2 * count > most && spreads.contains(source) && spreads.contains(destination))
            separate(spreads[source], spreads[destination]);
    }
    // With only multicast, two senders are on opposite sides if their differences lie far apart.
    if (sides[0].empty() && !reliable.empty()) {
        const auto [least, most] = std::ranges::minmax(reliable);
        if (most.median - least.median > 2 * (most.width + least.width) + 50'000)
            separate(least, most);
    }
    return sides;
}

ClockLink linkOf(const SharedTraffic& shared, const Traffic& traffic, bool isInOneFile)
{
    const Nanoseconds start = traffic.points[shared.first].period.begin;
    const double drift = driftOf(shared);
    const std::array<std::set<net::IpAddress>, 2> sides = sidesOf(shared, traffic, drift);
    i64 surplus = 0;
    for (const auto& [id, count] : shared.counts)
        surplus += i64{traffic.points[shared.first].counts[id]} - traffic.points[shared.other].counts[id];
    const auto quantileOfAll = [&](const auto& isChosen, double share) {
        std::vector<Nanoseconds> values;
        for (const auto& [sender, differences] : shared.differences) {
            if (isChosen(sender))
                std::ranges::copy(withoutDrift(differences, drift, start), std::back_inserter(values));
        }
        return quantileOf(std::move(values), share);
    };
    // The fastest datagrams have waited in no queue. A tenth of them is left out as errors of measurement.
    constexpr double fastest = 0.1;
    ClockLink link{shared.first, shared.other};
    if (sides[0].empty()) {
        const Nanoseconds offset =
            quantileOfAll([](const net::IpAddress&) { return true; }, surplus >= 0 ? fastest : 1 - fastest);
        link.clock = {{offset, drift, start}, Basis::OneDirection};
    } else {
        const Nanoseconds forth =
            quantileOfAll([&](const net::IpAddress& one) { return sides[0].contains(one); }, fastest);
        const Nanoseconds back =
            quantileOfAll([&](const net::IpAddress& one) { return sides[1].contains(one); }, 1 - fastest);
        link.clock = {{std::midpoint(forth, back), drift, start}, Basis::BothDirections};
        link.delay = std::max<Nanoseconds>((forth - back) / 2, 0);
    }
    const Nanoseconds offset = std::abs(link.clock.correction.offset);
    if (isInOneFile && offset <= (sides[0].empty() ? second : link.delay + 10'000))
        link = {shared.first, shared.other, {{}, Basis::SameClock}, sides[0].empty() ? offset : link.delay};
    return link;
}

} // namespace

std::vector<SharedTraffic> SharedTraffic::allIn(const Traffic& traffic)
{
    constexpr std::size_t mostDifferences = 4096;
    std::vector<SharedTraffic> all;
    for (std::size_t i = 0; i < traffic.points.size(); ++i) {
        for (std::size_t k = i + 1; k < traffic.points.size(); ++k) {
            SharedTraffic shared{i, k};
            std::vector<u32> counts(traffic.routes.size());
            forEachShared(traffic.points[i], traffic.points[k], [&](Fingerprints left, Fingerprints right) {
                const PointTraffic::Fingerprint& datagram = left.front();
                counts[datagram.route] += static_cast<u32>(std::min(left.size(), right.size()));
                if (left.size() == 1 && right.size() == 1 && counts[datagram.route] <= mostDifferences)
                    shared.differences[traffic.routes[datagram.route].source].push_back(
                        {datagram.time, right.front().time - datagram.time});
            });
            for (RouteId route = 0; route < counts.size(); ++route) {
                if (counts[route] > 0)
                    shared.counts.emplace(route, counts[route]);
            }
            if (!shared.differences.empty())
                all.push_back(std::move(shared));
        }
    }
    return all;
}

std::vector<PointClock> clocksOf(const std::vector<Point>& points, const Traffic& traffic,
                                 const std::vector<SharedTraffic>& shared)
{
    std::vector<ClockLink> links;
    for (const SharedTraffic& pair : shared) {
        links.push_back(linkOf(pair, traffic, points[pair.first].sharesFile));
        links.push_back(links.back().reversed());
    }
    std::ranges::stable_sort(links, {}, [](const ClockLink& link) {
        return std::pair(link.clock.basis == Basis::OneDirection, link.delay);
    });
    std::vector<PointClock> clocks(points.size());
    const auto isKnown = [&](std::size_t point) { return clocks[point].basis != Basis::Unrelated; };
    for (std::size_t reference = 0; reference < points.size(); ++reference) {
        if (isKnown(reference) || std::ranges::count(links, reference, &ClockLink::from) == 0)
            continue;
        clocks[reference] = {{.at = traffic.points[reference].period.begin}, Basis::Reference};
        const auto isNext = [&](const ClockLink& link) { return isKnown(link.from) && !isKnown(link.to); };
        for (auto link = std::ranges::find_if(links, isNext); link != links.end();
             link = std::ranges::find_if(links, isNext)) {
            const capture::ClockCorrection& known = clocks[link->from].correction;
            const capture::ClockCorrection& step = link->clock.correction;
            const auto gained = std::llround(step.drift * static_cast<double>(known.at + known.offset - step.at));
            clocks[link->to] = {{known.offset + step.offset + gained, known.drift + step.drift, known.at},
                                link->clock.basis};
        }
    }
    return clocks;
}

} // namespace reprowire::trace
