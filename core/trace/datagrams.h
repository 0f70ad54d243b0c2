#pragma once

#include "core/analysis/evidence.h"
#include "core/trace/points.h"

#include <atomic>

namespace reprowire::trace {

using analysis::Period;

/// The path of a datagram depends only on its two addresses.
struct Route {
    net::IpAddress source{};
    net::IpAddress destination{};

    auto operator<=>(const Route&) const = default;
};
using RouteId = u32;

/// A UDP datagram or a TCP segment with data, at one point.
struct Datagram {
    /// By the point's own clock.
    Nanoseconds time = 0;
    /// The first row of its frame.
    index::RowId row = 0;
    RouteId route = 0;
};

/// What one point has seen.
struct PointTraffic {
    /// A hash of all that a router leaves unchanged: addresses, ports, the IP id and the payload.
    struct Fingerprint {
        u64 hash = 0;
        /// An index into `datagrams`.
        u32 datagram = 0;
        /// These two repeat what the datagram has, because fingerprints are read in random order of the datagrams.
        RouteId route = 0;
        Nanoseconds time = 0;

        auto operator<=>(const Fingerprint&) const = default;
    };

    /// In capture order.
    std::vector<Datagram> datagrams{};
    /// Sorted. A datagram that a mirror port has shown twice has only one.
    std::vector<Fingerprint> fingerprints{};
    /// The number of datagrams of each route.
    std::vector<u32> counts{};
    std::set<net::IpAddress> senders{};
    /// The time for which the point is known to have captured, by its own clock.
    Period period{};
    bool hasTcp = false;
};

struct Traffic {
    static Traffic at(const std::vector<Point>& points, const std::atomic<bool>& cancelled);

    std::optional<RouteId> reverseOf(RouteId route) const;

    std::vector<Route> routes{};
    std::map<Route, RouteId> routeIds{};
    std::vector<PointTraffic> points{};
};

using Fingerprints = std::span<const PointTraffic::Fingerprint>;

/// Calls `visit(atFirst, atOther)` for each fingerprint that both points have, with its datagrams in capture order.
template <class Visit>
void forEachShared(const PointTraffic& first, const PointTraffic& other, const Visit& visit)
{
    Fingerprints left = first.fingerprints;
    Fingerprints right = other.fingerprints;
    const auto takeRun = [](Fingerprints& rest) {
        std::size_t size = 1;
        while (size < rest.size() && rest[size].hash == rest.front().hash)
            ++size;
        return std::exchange(rest, rest.subspan(size)).first(size);
    };
    while (!left.empty() && !right.empty()) {
        if (left.front().hash < right.front().hash)
            takeRun(left);
        else if (right.front().hash < left.front().hash)
            takeRun(right);
        else
            visit(takeRun(left), takeRun(right));
    }
}

} // namespace reprowire::trace
