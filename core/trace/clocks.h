#pragma once

#include "core/capture/clock_correction.h"
#include "core/trace/datagrams.h"

namespace reprowire::trace {

/// What two points have both seen.
struct SharedTraffic {
    /// A datagram's time at the first point, and how much later the other point's clock read when it passed there.
    struct Difference {
        Nanoseconds time = 0;
        Nanoseconds later = 0;
    };

    /// Every pair of points that shares traffic.
    static std::vector<SharedTraffic> allIn(const Traffic& traffic);

    std::size_t first = 0;
    std::size_t other = 0;
    /// The number of shared datagrams of each route.
    std::map<RouteId, u32> counts{};
    /// For each sender, a random choice of the datagrams that have no twin.
    std::map<net::IpAddress, std::vector<Difference>> differences{};
};

struct PointClock {
    enum class Basis : u8 {
        Reference,
        /// It assumes that the shortest delays are equal in both directions.
        BothDirections,
        /// The point is in the same file as another, and their times agree.
        SameClock,
        /// The offset includes the shortest delay, so latencies are unknown.
        OneDirection,
        /// The point shares no traffic with any other.
        Unrelated
    };

    capture::ClockCorrection correction{};
    Basis basis = Basis::Unrelated;
};

/// Relates the clock of each point to that of the first.
std::vector<PointClock> clocksOf(const std::vector<Point>& points, const Traffic& traffic,
                                 const std::vector<SharedTraffic>& shared);

} // namespace reprowire::trace
