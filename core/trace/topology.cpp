#include "core/trace/topology.h"

#include "core/util/quantile.h"

namespace reprowire::trace {

namespace {

/// Below this delay, the times do not show which of two points came first.
constexpr Nanoseconds shortestDelay = 2000;

/// Two runs of one program can send a few equal datagrams. The same run has most of them in common, for as long as
/// both points were capturing.
bool isOfOneRun(const SharedTraffic& shared, const Traffic& traffic)
{
    const PointTraffic& first = traffic.points[shared.first];
    const PointTraffic& other = traffic.points[shared.other];
    const SharedTraffic::Difference& any = shared.differences.begin()->second.front();
    const Period both = first.period.overlap({other.period.begin - any.later, other.period.end - any.later});
    const auto countOf = [&](const PointTraffic& point, Nanoseconds shift) {
        std::vector<u64> counts(traffic.routes.size());
        for (const Datagram& datagram : point.datagrams)
            counts[datagram.route] += both.contains(datagram.time - shift) ? 1U : 0U;
        return counts;
    };
    const std::vector<u64> atFirst = countOf(first, 0);
    const std::vector<u64> atOther = countOf(other, any.later);
    u64 possible = 0;
    u64 found = 0;
    for (RouteId route = 0; route < traffic.routes.size(); ++route)
        possible += std::min(atFirst[route], atOther[route]);
    for (const auto& [route, count] : shared.counts)
        found += count;
    return found >= 3 && 2 * found > possible;
}

class HopFinder {
public:
    HopFinder(const Topology& topology, const std::vector<SharedTraffic>& shared) : m_traffic(topology.traffic)
    {
        for (const SharedTraffic& pair : shared) {
            m_shared[{pair.first, pair.other}] = m_shared[{pair.other, pair.first}] = &pair;
            for (const auto& [sender, differences] : pair.differences) {
                std::vector<Nanoseconds> delays;
                for (const auto& [time, later] : differences)
                    delays.push_back(topology.clocks[pair.other].correction.corrected(time + later) -
                                     topology.clocks[pair.first].correction.corrected(time));
                const Nanoseconds delay = quantileOf(std::move(delays), 0.5);
                m_delays[{sender, pair.first, pair.other}] = delay;
                m_delays[{sender, pair.other, pair.first}] = -delay;
                for (const Ends& ends : {Ends(pair.first, pair.other), Ends(pair.other, pair.first)})
                    m_distances[ends] = std::max(m_distances[ends], std::abs(delay));
            }
        }
    }

    std::vector<Topology::Hop> hopsOf(RouteId route) const
    {
        std::vector<Topology::Hop> hops = seenHopsOf(route);
        const net::IpAddress& destination = m_traffic.routes[route].destination;
        // If nothing of a route arrives, the traffic in the other direction shows the way that it has to go.
        if (const std::optional<RouteId> reverse = m_traffic.reverseOf(route)) {
            const std::vector<Topology::Hop> back = seenHopsOf(*reverse);
            for (auto hop = back.rbegin(); hop != back.rend(); ++hop) {
                if (countAt(route, hop->to) > 0 && countAt(route, hop->from) == 0 &&
                    2 * sharedCount(*reverse, {hop->from, hop->to}) > countAt(*reverse, hop->to))
                    hops.push_back({hop->to, hop->from, hop->delay});
            }
        }
        // A switch floods the first frames for a host to all ports. They need not arrive there.
        std::erase_if(hops, [&](const Topology::Hop& hop) {
            return delayOf(destination, {hop.from, hop.to}) > shortestDelay ||
                   (m_traffic.points[hop.from].senders.contains(destination) &&
                    !m_traffic.points[hop.to].senders.contains(destination));
        });
        return hops;
    }

private:
    using Ends = std::pair<std::size_t, std::size_t>;

    u32 countAt(RouteId route, std::size_t point) const { return m_traffic.points[point].counts[route]; }

    u32 sharedCount(RouteId route, const Ends& ends) const
    {
        const auto pair = m_shared.find(ends);
        return pair == m_shared.end() || !pair->second->counts.contains(route) ? 0 : pair->second->counts.at(route);
    }

    Nanoseconds delayOf(const net::IpAddress& sender, const Ends& ends) const
    {
        const auto found = m_delays.find({sender, ends.first, ends.second});
        return found == m_delays.end() ? 0 : found->second;
    }

    bool comesFirst(RouteId route, const Ends& ends) const
    {
        const Nanoseconds delay = delayOf(m_traffic.routes[route].source, ends);
        if (sharedCount(route, ends) == 0 || std::abs(delay) > shortestDelay)
            return sharedCount(route, ends) > 0 && delay > 0;
        // A datagram can be lost on its way, but none is added.
        return std::tuple(countAt(route, ends.first), delay, ends.second) >
               std::tuple(countAt(route, ends.second), -delay, ends.first);
    }

    /// Each point gets its datagrams from the nearest of the points that have them earlier.
    std::vector<Topology::Hop> seenHopsOf(RouteId route) const
    {
        std::multimap<std::size_t, Topology::Hop> byDepth;
        for (std::size_t to = 0; to < m_traffic.points.size(); ++to) {
            std::vector<Ends> earlier;
            for (std::size_t from = 0; from < m_traffic.points.size() && countAt(route, to) > 0; ++from) {
                if (comesFirst(route, {from, to}))
                    earlier.emplace_back(from, to);
            }
            if (earlier.empty())
                continue;
            const Ends nearest = std::ranges::min(earlier, {}, [&](const Ends& ends) { return m_distances.at(ends); });
            byDepth.emplace(earlier.size(),
                            Topology::Hop{nearest.first, to, delayOf(m_traffic.routes[route].source, nearest)});
        }
        std::vector<Topology::Hop> hops;
        for (const auto& [depth, hop] : byDepth)
            hops.push_back(hop);
        return hops;
    }

    const Traffic& m_traffic;
    std::map<Ends, const SharedTraffic*> m_shared;
    std::map<std::tuple<net::IpAddress, std::size_t, std::size_t>, Nanoseconds> m_delays;
    std::map<Ends, Nanoseconds> m_distances;
};

} // namespace

Topology Topology::of(const std::vector<Point>& points, const std::atomic<bool>& cancelled)
{
    Topology topology{Traffic::at(points, cancelled)};
    const Traffic& traffic = topology.traffic;
    std::vector<SharedTraffic> shared = SharedTraffic::allIn(traffic);
    std::erase_if(shared, [&](const SharedTraffic& pair) { return !isOfOneRun(pair, traffic); });
    topology.clocks = clocksOf(points, traffic, shared);
    const HopFinder finder(topology, shared);
    for (RouteId route = 0; route < traffic.routes.size(); ++route)
        topology.hops.push_back(finder.hopsOf(route));
    for (const PointTraffic& point : traffic.points) {
        std::map<RouteId, Period>& periods = topology.multicast.emplace_back();
        for (const Datagram& datagram : point.datagrams) {
            if (traffic.routes[datagram.route].destination.isMulticast())
                periods.try_emplace(datagram.route, Period{datagram.time}).first->second.end = datagram.time;
        }
    }
    return topology;
}

bool Topology::hasHops() const
{
    return !std::ranges::all_of(hops, &std::vector<Hop>::empty);
}

Period Topology::coverageOf(RouteId route, std::size_t point) const
{
    Period period = traffic.points[point].period;
    // A switch forwards multicast only while a host behind it is in the group.
    if (const auto seen = multicast[point].find(route); seen != multicast[point].end())
        period = period.overlap({seen->second.begin - second, seen->second.end + second});
    return {clocks[point].correction.corrected(period.begin), clocks[point].correction.corrected(period.end)};
}

} // namespace reprowire::trace
