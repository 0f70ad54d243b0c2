#include "core/trace/datagrams.h"

#include "core/index/row_reader.h"

#include <future>

namespace reprowire::trace {

namespace {

/// With a snap length, only the bytes that every point has can be compared.
std::size_t comparableBytes(const std::vector<Point>& points)
{
    std::size_t size = SIZE_MAX;
    for (const Point& point : points) {
        index::RowReader reader(point.snapshot);
        for (index::RowId id = 0; id < point.snapshot.rowCount; ++id) {
            const index::StoredFrame& frame = point.snapshot.frameOf(id);
            if (frame.size >= frame.originalSize || point.snapshot.flowOf(id).transport != net::Transport::Udp)
                continue;
            // The later fragments of a cut datagram do not follow the bytes of the first.
            constexpr std::size_t longestHeaders = 78;
            if (const net::Packet packet = reader.packet(id); packet.missing > 0)
                size =
                    std::min(size, packet.fragment ? std::max<std::size_t>(frame.size, longestHeaders) - longestHeaders
                                                   : packet.payload.size());
        }
    }
    return size;
}

u64 fingerprintOf(const net::Packet& packet, std::size_t comparable)
{
    const u64 content = packet.flow.transport == net::Transport::Tcp
                            ? packet.tcp.sequence
                            : std::hash<std::string_view>()(asText(clip(packet.payload, 0, comparable)));
    return mixHash(mixHash(packet.flow.hash(), content), (packet.payload.size() + packet.missing) << 16 | packet.ipId);
}

void sortFingerprints(PointTraffic& traffic)
{
    // Sorting small buckets is several times as fast as sorting the whole list, because each fits in the cache.
    constexpr int bucketBits = 12;
    const auto bucketOf = [](const PointTraffic::Fingerprint& one) { return one.hash >> (64 - bucketBits); };
    std::vector<std::size_t> ends((1U << bucketBits) + 1);
    for (const PointTraffic::Fingerprint& one : traffic.fingerprints)
        ++ends[bucketOf(one) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<PointTraffic::Fingerprint> sorted(traffic.fingerprints.size());
    for (const PointTraffic::Fingerprint& one : traffic.fingerprints)
        sorted[ends[bucketOf(one)]++] = one;
    for (std::size_t start = 0; const std::size_t end : ends) {
        std::ranges::sort(std::span(sorted).subspan(start, end - start));
        start = end;
    }
    const auto isMirrored = [](const PointTraffic::Fingerprint& kept, const PointTraffic::Fingerprint& next) {
        return kept.hash == next.hash && std::abs(next.time - kept.time) < millisecond / 2;
    };
    sorted.erase(std::unique(sorted.begin(), sorted.end(), isMirrored), sorted.end());
    traffic.fingerprints = std::move(sorted);
}

/// `routes` has the route of each flow.
PointTraffic readPoint(const Point& point, const std::vector<RouteId>& routes, std::size_t comparable,
                       const std::atomic<bool>& cancelled)
{
    constexpr u64 broadcast = 0xFFFF'FFFF'FFFF;
    const index::Snapshot& snapshot = point.snapshot;
    index::RowReader reader(snapshot);
    PointTraffic traffic{.period = {analysis::never, 0}};
    traffic.datagrams.reserve(point.ports.empty() ? snapshot.rowCount : 0);
    traffic.fingerprints.reserve(traffic.datagrams.capacity());
    const index::StoredFrame* previous = nullptr;
    for (index::RowId id = 0; id < snapshot.rowCount && !cancelled; ++id) {
        const index::StoredFrame& frame = snapshot.frameOf(id);
        const bool isOwn = point.ports.empty() || point.ports.contains(snapshot.portOf(id));
        if (isOwn || point.sharesFile)
            traffic.period = {std::min(traffic.period.begin, frame.time), std::max(traffic.period.end, frame.time)};
        if (!isOwn || std::exchange(previous, &frame) == &frame ||
            snapshot.flowOf(id).transport == net::Transport::None)
            continue;
        const net::Packet packet = reader.packet(id);
        if (packet.payload.size() + packet.missing == 0 || packet.destinationMac == broadcast)
            continue;
        const RouteId route = routes[snapshot.row(id).flow];
        traffic.fingerprints.push_back(
            {fingerprintOf(packet, comparable), static_cast<u32>(traffic.datagrams.size()), route, frame.time});
        traffic.datagrams.push_back({frame.time, id, route});
        traffic.hasTcp = traffic.hasTcp || packet.flow.transport == net::Transport::Tcp;
    }
    sortFingerprints(traffic);
    return traffic;
}

} // namespace

Traffic Traffic::at(const std::vector<Point>& points, const std::atomic<bool>& cancelled)
{
    Traffic traffic;
    const std::size_t comparable = comparableBytes(points);
    std::vector<std::future<PointTraffic>> reading;
    for (const Point& point : points) {
        std::vector<RouteId> routes;
        const index::Store& store = *point.snapshot.store;
        store.flows.forEach(store.flows.size(), [&](const net::Flow& flow) {
            const auto [entry, added] =
                traffic.routeIds.try_emplace({flow.source.address, flow.destination.address}, traffic.routes.size());
            if (added)
                traffic.routes.push_back(entry->first);
            routes.push_back(entry->second);
        });
        reading.push_back(std::async(std::launch::async, readPoint, std::cref(point), std::move(routes), comparable,
                                     std::cref(cancelled)));
    }
    for (std::future<PointTraffic>& future : reading) {
        PointTraffic& point = traffic.points.emplace_back(future.get());
        point.counts.resize(traffic.routes.size());
        for (const Datagram& datagram : point.datagrams) {
            if (point.counts[datagram.route]++ == 0)
                point.senders.insert(traffic.routes[datagram.route].source);
        }
    }
    return traffic;
}

std::optional<RouteId> Traffic::reverseOf(RouteId route) const
{
    const auto found = routeIds.find({routes[route].destination, routes[route].source});
    return found == routeIds.end() ? std::nullopt : std::optional(found->second);
}

} // namespace reprowire::trace
