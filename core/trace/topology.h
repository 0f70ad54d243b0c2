#pragma once

#include "core/trace/clocks.h"

namespace reprowire::trace {

/// Which points the datagrams of each route must pass, and in what order.
struct Topology {
    struct Hop {
        std::size_t from = 0;
        std::size_t to = 0;
        /// The usual delay, with the clocks corrected.
        Nanoseconds delay = 0;
    };

    static Topology of(const std::vector<Point>& points, const std::atomic<bool>& cancelled);

    bool hasHops() const;
    /// The time in which the point would have shown the datagrams of the route, with its clock corrected.
    Period coverageOf(RouteId route, std::size_t point) const;

    Traffic traffic{};
    std::vector<PointClock> clocks{};
    /// For each route, in the direction of travel. A multicast route may branch.
    std::vector<std::vector<Hop>> hops{};
    /// For each point, the times of the first and the last datagram of each multicast route.
    std::vector<std::map<RouteId, Period>> multicast{};
};

} // namespace reprowire::trace
