#include "core/trace/receiver_points.h"

namespace reprowire::trace {

std::optional<ReceiverPoints> ReceiverPoints::of(const std::vector<Point>& points, const Topology& topology)
{
    ReceiverPoints result;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (std::abs(topology.clocks[i].correction.offset) > millisecond)
            return std::nullopt;
        for (const index::CapturePort& port : points[i].ports)
            result.m_points.emplace(port, i);
    }
    for (RouteId route = 0; route < topology.hops.size(); ++route) {
        const std::vector<Topology::Hop>& hops = topology.hops[route];
        if (hops.empty())
            continue;
        std::vector<Candidate> candidates;
        for (auto hop = hops.rbegin(); hop != hops.rend(); ++hop)
            candidates.push_back({hop->to, topology.coverageOf(route, hop->to)});
        // Where multicast branches, the end with the most loss counts, so that no loss is hidden.
        std::ranges::stable_sort(candidates, {}, [&](const Candidate& candidate) {
            const bool isEnd = std::ranges::count(hops, candidate.point, &Topology::Hop::from) == 0;
            return isEnd ? topology.traffic.points[candidate.point].counts[route] : UINT32_MAX;
        });
        candidates.push_back({hops.front().from, {INT64_MIN, analysis::never}});
        result.m_candidates.emplace(topology.traffic.routes[route], std::move(candidates));
    }
    return result.m_candidates.empty() ? std::nullopt : std::optional(std::move(result));
}

std::optional<std::size_t> ReceiverPoints::operator()(const index::CapturePort& port, const net::Flow& flow,
                                                      Nanoseconds time) const
{
    const auto point = m_points.find(port);
    const auto route = m_candidates.find({flow.source.address, flow.destination.address});
    if (point == m_points.end() || route == m_candidates.end())
        return std::nullopt;
    const auto counting =
        std::ranges::find_if(route->second, [&](const Candidate& one) { return one.coverage.contains(time); });
    return counting->point == point->second ? std::nullopt : std::optional(point->second);
}

} // namespace reprowire::trace
