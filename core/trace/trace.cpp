#include "core/trace/trace.h"

#include "core/analysis/distribution.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <future>
#include <unordered_set>

namespace reprowire::trace {

namespace {

using index::StreamKey;

/// For each datagram at the earlier point: its latency, or one of these.
constexpr Nanoseconds notArrived = INT64_MIN;
constexpr Nanoseconds mirroredCopy = INT64_MIN + 1;

/// Follows the datagrams from one point to another.
class Tracer {
public:
    Tracer(const std::vector<Point>& points, const Topology& topology, bool timelines)
        : m_points(points), m_topology(topology), m_timelines(timelines)
    {
    }

    void follow(std::size_t from, std::size_t to, const std::atomic<bool>& cancelled)
    {
        const std::vector<const Topology::Hop*> hops = hopsBetween(from, to);
        const std::vector<Nanoseconds> latencies = latenciesOf(from, to, hops);
        std::vector<Period> coverages;
        for (RouteId route = 0; route < hops.size(); ++route)
            coverages.push_back(hops[route] ? m_topology.coverageOf(route, to) : Period());
        index::RowReader reader(m_points[from].snapshot);
        const std::vector<Datagram>& datagrams = m_topology.traffic.points[from].datagrams;
        for (std::size_t i = 0; i < datagrams.size() && !cancelled; ++i) {
            const Datagram& datagram = datagrams[i];
            if (const Topology::Hop* hop = hops[datagram.route]; hop && latencies[i] != mirroredCopy)
                add(reader, {timeAt(from, datagram.time), datagram.row}, *hop, latencies[i], coverages[datagram.route]);
        }
    }

    /// Adds the hops to their streams. `positions` has the place of each stream in the trace.
    void addTo(Trace& trace, std::unordered_map<u64, std::size_t>& positions) &&
    {
        for (HopState& state : m_states) {
            state.hop.medianLatency = state.latencies.percentile(0.5);
            state.hop.longestLatency = state.latencies.largest();
            const auto [position, added] = positions.try_emplace(state.hash, trace.streams.size());
            if (added)
                trace.streams.push_back(std::move(state.stream));
            trace.streams[position->second].hops.push_back(std::move(state.hop));
        }
        trace.entered += m_totals.entered;
        trace.lost += m_totals.lost;
        trace.unjudged += m_totals.unjudged;
        trace.tooEarly += m_totals.tooEarly;
    }

private:
    struct HopState {
        /// A hash of the stream and its flow.
        u64 hash = 0;
        Trace::Stream stream{};
        Trace::Hop hop{};
        analysis::Distribution latencies{};
        /// Several messages of one datagram count once.
        std::optional<index::RowId> lastRow{};
    };

    Nanoseconds timeAt(std::size_t point, Nanoseconds time) const
    {
        return m_topology.clocks[point].correction.corrected(time);
    }

    /// For each route, its hop between the two points; null if it has none.
    std::vector<const Topology::Hop*> hopsBetween(std::size_t from, std::size_t to) const
    {
        std::vector<const Topology::Hop*> hops;
        for (const std::vector<Topology::Hop>& ofRoute : m_topology.hops) {
            const auto found = std::ranges::find(ofRoute, to, &Topology::Hop::to);
            hops.push_back(found != ofRoute.end() && found->from == from ? &*found : nullptr);
        }
        return hops;
    }

    std::vector<Nanoseconds> latenciesOf(std::size_t from, std::size_t to,
                                         const std::vector<const Topology::Hop*>& hops)
    {
        const PointTraffic& earlier = m_topology.traffic.points[from];
        const PointTraffic& later = m_topology.traffic.points[to];
        std::vector<Nanoseconds> latencies(earlier.datagrams.size(), mirroredCopy);
        for (const PointTraffic::Fingerprint& one : earlier.fingerprints) {
            if (hops[one.route])
                latencies[one.datagram] = notArrived;
        }
        std::vector<bool> explained(later.datagrams.size(), true);
        for (const PointTraffic::Fingerprint& one : later.hasTcp ? Fingerprints(later.fingerprints) : Fingerprints())
            explained[one.datagram] = false;
        forEachShared(earlier, later, [&](Fingerprints sent, Fingerprints arrived) {
            const Topology::Hop* hop = hops[sent.front().route];
            // Of equal datagrams, such as repeated announcements, the one with the most usual delay is meant.
            for (; hop && !arrived.empty() && !sent.empty(); arrived = arrived.subspan(1)) {
                const auto latencyOf = [&](std::size_t sending, std::size_t arrival) {
                    return timeAt(to, arrived[arrival].time) - timeAt(from, sent[sending].time);
                };
                const auto errorOf = [&](std::size_t sending, std::size_t arrival) {
                    return std::abs(latencyOf(sending, arrival) - hop->delay);
                };
                while (sent.size() > 1 && errorOf(1, 0) < errorOf(0, 0) && latencyOf(1, 0) > -millisecond)
                    sent = sent.subspan(1);
                if (arrived.size() > 1 && errorOf(0, 1) < errorOf(0, 0) && latencyOf(0, 0) < -millisecond)
                    continue;
                latencies[sent.front().datagram] = latencyOf(0, 0);
                explained[arrived.front().datagram] = true;
                sent = sent.subspan(1);
            }
        });
        for (std::size_t i = 0; i < later.datagrams.size(); ++i) {
            const Datagram& datagram = later.datagrams[i];
            const net::Flow* flow = explained[i] ? nullptr : &m_points[to].snapshot.flowOf(datagram.row);
            if (flow && hops[datagram.route] && flow->transport == net::Transport::Tcp &&
                m_topology.coverageOf(datagram.route, from)
                    .contains(timeAt(to, datagram.time) - hops[datagram.route]->delay))
                m_resegmented.insert(*flow);
        }
        return latencies;
    }

    /// Replaces `m_parts` by the parts that decide the streams of the row's frame.
    void readFrame(index::RowReader& reader, index::RowId first)
    {
        const index::Snapshot& snapshot = reader.snapshot();
        readParts(reader, first, m_parts);
        for (index::RowId id = first + 1; id < snapshot.rowCount && &snapshot.frameOf(id) == &snapshot.frameOf(first);
             ++id) {
            readParts(reader, id, m_moreParts);
            m_parts.insert(m_parts.end(), m_moreParts.begin(), m_moreParts.end());
        }
        if (m_parts.size() > 1 && m_parts.front().stream.isDds() &&
            std::ranges::any_of(m_parts, &index::MessagePart::hasPayload))
            std::erase_if(m_parts, [](const index::MessagePart& part) { return !part.hasPayload; });
    }

    analysis::FindingSubject subjectOf(const StreamKey& key) const
    {
        if (!key.isUserData())
            return {};
        if (!key.isDds())
            return {.service = key.service, .method = key.member, .host = key.server.address};
        analysis::FindingSubject subject{.writer = key.writer};
        for (const Point& point : m_points) {
            if (const auto* writer = point.snapshot.discoveryDatabase->endpoint(key.writer))
                subject.topic = writer->topic;
        }
        return subject;
    }

    HopState& stateOf(const index::MessagePart& part, const net::Flow& flow, const Topology::Hop& hop)
    {
        const StreamKey& key = part.stream;
        const u64 stream = mixHash(mixHash(key.hash(), static_cast<u8>(key.kind)), flow.hash());
        const auto [position, isNew] = m_positions.try_emplace(stream, m_states.size());
        if (isNew) {
            m_states.push_back({stream,
                                {key, flow, subjectOf(key), key.isUserData() && part.isAnswer},
                                {.from = hop.from, .to = hop.to, .knowsLoss = !m_resegmented.contains(flow)}});
            m_states.back().hop.arrivals.isKept = m_timelines;
        }
        return m_states[position->second];
    }

    void add(index::RowReader& reader, const analysis::Moment& at, const Topology::Hop& hop, Nanoseconds latency,
             const Period& coverage)
    {
        const net::Flow& flow = reader.snapshot().flowOf(at.row);
        const Nanoseconds slack = 2 * std::abs(hop.delay) + 5 * millisecond;
        const bool hasArrived = latency != notArrived;
        const bool isJudged = hasArrived || (at.time - slack >= coverage.begin && at.time + slack <= coverage.end &&
                                             !m_resegmented.contains(flow));
        const auto isUnknown = [&](std::size_t point) {
            return m_topology.clocks[point].basis == PointClock::Basis::OneDirection;
        };
        const bool knowsLatency = !isUnknown(hop.from) && !isUnknown(hop.to);
        ++(isJudged ? m_totals.entered : m_totals.unjudged);
        m_totals.lost += isJudged && !hasArrived ? 1 : 0;
        m_totals.tooEarly += hasArrived && latency < -millisecond ? 1 : 0;
        readFrame(reader, at.row);
        for (const index::MessagePart& part : m_parts) {
            HopState& state = stateOf(part, flow, hop);
            if (std::exchange(state.lastRow, at.row) == at.row)
                continue;
            const auto number = static_cast<i64>(++(isJudged ? state.hop.entered : state.hop.unjudged));
            if (hasArrived) {
                state.hop.arrivals.add({analysis::Mark::Message, at, number,
                                        knowsLatency ? latency : analysis::Event::unknown, part.size});
                if (knowsLatency)
                    state.latencies.add(latency);
            } else if (isJudged) {
                state.hop.lost.add(at);
                if (m_timelines)
                    state.hop.losses.emplace_back(analysis::Mark::Lost, at, number, number);
            }
        }
    }

    const std::vector<Point>& m_points;
    const Topology& m_topology;
    bool m_timelines;
    Trace m_totals;
    std::vector<HopState> m_states;
    std::unordered_map<u64, std::size_t> m_positions;
    std::unordered_set<net::Flow, net::Hash> m_resegmented;
    std::vector<index::MessagePart> m_parts;
    std::vector<index::MessagePart> m_moreParts;
};

void sortStreams(Trace& trace, const Topology& topology)
{
    for (Trace::Stream& stream : trace.streams) {
        const std::vector<Topology::Hop>& order =
            topology.hops[topology.traffic.routeIds.at({stream.flow.source.address, stream.flow.destination.address})];
        std::ranges::sort(stream.hops, {},
                          [&](const Trace::Hop& hop) { return std::ranges::find(order, hop.to, &Topology::Hop::to); });
    }
    std::ranges::stable_sort(trace.streams, std::greater(), [](const Trace::Stream& stream) {
        u64 lost = 0;
        for (const Trace::Hop& hop : stream.hops)
            lost += hop.lost.count;
        return std::tuple(lost, stream.key.isUserData(), !stream.isAnswers, stream.hops.front().entered);
    });
}

std::string clockSentence(const Trace::TracedPoint& point)
{
    const capture::ClockCorrection& clock = point.clock.correction;
    const std::string amount = durationText(std::abs(clock.offset));
    const std::string sentence = clock.offset < 0 ? phrase("The clock of {} is {} behind.", point.name, amount)
                                                  : phrase("The clock of {} is {} ahead.", point.name, amount);
    return clock.drift == 0 ? sentence : phrase("{} It drifts by {:+.1f} ppm.", sentence, clock.drift * 1e6);
}

} // namespace

Result<Trace> Trace::of(const std::vector<Point>& points, bool timelines, const std::atomic<bool>& cancelled)
{
    if (points.size() < 2)
        return failure(
            "a trace needs two capture points: several files, or a file with several interfaces or module ports");
    if (points.size() > mostPoints)
        return failure("{} capture points are more than the {} that a trace can have", points.size(), mostPoints);
    const Topology topology = Topology::of(points, cancelled);
    if (!topology.hasHops())
        return failure("no traffic passes two of the capture points. They may show different runs, or a device between "
                       "them may change addresses, ports or IP ids");
    std::set<std::pair<std::size_t, std::size_t>> links;
    for (const std::vector<Topology::Hop>& hops : topology.hops) {
        for (const Topology::Hop& hop : hops)
            links.emplace(hop.from, hop.to);
    }
    std::vector<std::future<Tracer>> tracing;
    for (const auto& link : links) {
        tracing.push_back(std::async(std::launch::async, [&, link] {
            Tracer tracer(points, topology, timelines);
            tracer.follow(link.first, link.second, cancelled);
            return tracer;
        }));
    }
    Trace trace{.period = {analysis::never, 0}};
    std::unordered_map<u64, std::size_t> positions;
    for (std::future<Tracer>& future : tracing)
        future.get().addTo(trace, positions);
    for (std::size_t i = 0; i < points.size(); ++i) {
        trace.points.push_back({points[i].name, topology.clocks[i], points[i].drops});
        const Period& own = topology.traffic.points[i].period;
        if (topology.clocks[i].basis != PointClock::Basis::Unrelated)
            trace.period = {std::min(trace.period.begin, topology.clocks[i].correction.corrected(own.begin)),
                            std::max(trace.period.end, topology.clocks[i].correction.corrected(own.end))};
    }
    sortStreams(trace, topology);
    return trace;
}

std::string Trace::Stream::title(const index::DecodeSettings& names) const
{
    if (isAnswers) {
        const std::string own = Stream{key, flow, subject}.title(names);
        return key.isDds() ? phrase("{}, acknowledgements", own) : phrase("{}, answers", own);
    }
    if (subject.service)
        return names.service(key.service) + ' ' + names.operation(key.service, key.member);
    if (!subject.topic)
        return subject.writer ? analysis::DisplayNames::topic(analysis::EndpointRecord{key.writer})
                              : std::string(translated(nameOf(key.kind)));
    return analysis::DisplayNames::topic(*subject.topic);
}

std::string Trace::titleOf(const Hop& hop) const
{
    // Of "run7.sender.pcapng" and "run7.receiver.pcapng", only the words that differ are needed.
    const auto isInAll = [&](const auto& has) { return std::ranges::all_of(points, has, &TracedPoint::name); };
    const std::string_view first = points.front().name;
    std::size_t head = 0;
    std::size_t tail = 0;
    for (std::size_t at = first.find_first_of("._-/"); at != std::string::npos;
         at = first.find_first_of("._-/", at + 1)) {
        if (isInAll([&](std::string_view name) {
                return name.size() > at + 1 && name.starts_with(first.substr(0, at + 1));
            }))
            head = at + 1;
        else if (tail == 0 && isInAll([&](std::string_view name) {
                     return name.size() > head + first.size() - at && name.ends_with(first.substr(at));
                 }))
            tail = first.size() - at;
    }
    const auto shortName = [&](std::size_t point) {
        return points[point].name.substr(head, points[point].name.size() - head - tail);
    };
    return fmt::format("{} → {}", shortName(hop.from), shortName(hop.to));
}

std::string Trace::summary() const
{
    return lost == 0 ? phrase("None of {} was lost between the points.", counted(entered, "datagram"))
                     : phrase("Lost between the points: {} of {}.", grouped(lost), counted(entered, "datagram"));
}

analysis::Sentences Trace::remarks() const
{
    using enum PointClock::Basis;
    analysis::Sentences text;
    bool assumesSymmetry = false;
    for (const TracedPoint& point : points) {
        assumesSymmetry = assumesSymmetry || point.clock.basis == BothDirections;
        if (point.clock.basis == BothDirections || point.clock.basis == OneDirection)
            text.push_back(clockSentence(point));
        if (point.clock.basis == OneDirection)
            text.push_back(phrase("Traffic passes {} in one direction only, so that offset includes the delay, and the "
                                  "latency is not known.",
                                  point.name));
        if (point.clock.basis == Unrelated)
            text.push_back(phrase("{} shares no traffic with the other points.", point.name));
        if (point.drops > 0)
            text.push_back(phrase("The capture at {} dropped {}, which may look like loss.", point.name,
                                  counted(point.drops, "frame")));
    }
    if (assumesSymmetry)
        text.emplace_back(
            translated("Offsets and latencies assume that the shortest delay is the same in both directions."));
    else if (std::ranges::any_of(points, [](const TracedPoint& point) { return point.clock.basis == SameClock; }))
        text.emplace_back(translated("The points are in one file, so their clocks are taken to agree."));
    if (wasCorrected)
        text.emplace_back(translated("The times of the merged frames are corrected to the clock of the first file."));
    if (tooEarly * 100 > entered)
        text.push_back(
            phrase("{} seem to arrive before they were sent. A clock was probably set during the capture, so "
                   "the latencies are wrong.",
                   counted(tooEarly, "datagram")));
    if (unjudged > 0)
        text.push_back(phrase("Not judged: {}, because the next point was not capturing, had not joined the multicast "
                              "group, or shows other TCP segments.",
                              counted(unjudged, "datagram")));
    return text;
}

} // namespace reprowire::trace
