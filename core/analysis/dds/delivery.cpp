#include "core/analysis/dds/delivery.h"

#include "core/analysis/dds/findings.h"

#include <numeric>

namespace reprowire::analysis::dds {
namespace {

/// A reader with no locators of its own listens at its participant's default locators.
const rtps::Announcement* locatorsOf(const TrackedEndpoint& reader)
{
    if (reader.announcement && !(reader.announcement->unicast.empty() && reader.announcement->multicast.empty()))
        return reader.announcement.get();
    return reader.owner->announcement ? &*reader.owner->announcement : nullptr;
}

bool reaches(const SampleRoute& route, const TrackedEndpoint& reader)
{
    const net::Endpoint& to = route.destination;
    const TrackedParticipant& owner = *reader.owner;
    const bool multicast = to.address.isMulticast();
    const rtps::Announcement* locators = locatorsOf(reader);
    if (!locators)
        return multicast ||
               std::find(owner.addresses.begin(), owner.addresses.end(), to.address) != owner.addresses.end();
    const std::vector<net::Endpoint> addresses =
        addressesOf(multicast ? locators->multicast : locators->unicast, owner.vendor);
    return std::find(addresses.begin(), addresses.end(), to) != addresses.end();
}

/// The writer sends only some of its samples to a reader with a content filter or a time-based filter.
bool filtersSamples(const TrackedEndpoint& reader)
{
    const auto& announcement = reader.announcement;
    return announcement && (announcement->filtersContent || announcement->qos.minimumSeparation.value_or(0) > 0);
}

Losses lossesOf(RangeSet lost, RangeSet repaired, const Distribution& repairDelay)
{
    return {std::move(lost), std::move(repaired), repairDelay.percentile(0.5), repairDelay.largest()};
}

} // namespace

const ReaderProxy* readerProxyOf(const TrackedEndpoint& writer, const TrackedEndpoint& reader)
{
    for (auto stream = writer.streams.rbegin(); stream != writer.streams.rend(); ++stream) {
        if (const auto found = (*stream)->readerProxies.find(reader.guid); found != (*stream)->readerProxies.end())
            return &found->second;
    }
    return nullptr;
}

bool sendsTo(const TrackedEndpoint& writer, const TrackedEndpoint& reader)
{
    return std::any_of(writer.streams.begin(), writer.streams.end(), [&](const auto& stream) {
        return std::any_of(stream->routes.begin(), stream->routes.end(),
                           [&](const auto& entry) { return reaches(entry.second, reader); });
    });
}

template <class Values>
Finding& DeliveryCheck::add(Values values, const Evidence& evidence, const WriterStream* stream, const PairRecord* pair)
{
    const auto life = std::find_if(m_writer.streams.begin(), m_writer.streams.end(),
                                   [&](const auto& one) { return one.get() == stream; });
    Finding& finding = m_reporter.builder.add(std::move(values), pair ? RecordRef(pair) : RecordRef(&m_record),
                                              evidence, stream ? std::to_string(life - m_writer.streams.begin()) : "");
    finding.subject.participant = (pair ? pair->reader->guid : m_writer.guid).prefix;
    return finding;
}

Losses DeliveryCheck::checkReader(const TrackedEndpoint& reader, const PairRecord& pair)
{
    m_hasReader = true;
    LostSamples loss;
    RangeSet repaired;
    Evidence repairs;
    Distribution repairDelay;
    bool reliable = reader.announcement && isReliable(*reader.announcement, false);
    for (const auto& stream : m_writer.streams) {
        const auto found = stream->readerProxies.find(reader.guid);
        if (found == stream->readerProxies.end() || !found->second.acknowledges) {
            if (!reliable && !filtersSamples(reader))
                findBestEffortLoss(*stream, &reader, loss);
            continue;
        }
        const ReaderProxy& proxy = found->second;
        reliable = true;
        if (!proxy.abandoned.empty()) {
            RangeSet excused = proxy.repaired;
            excused.addAll(proxy.gaps);
            collectLoss(*stream, proxy.abandoned, excused, loss);
        }
        repaired.addAll(proxy.repaired);
        repairDelay.merge(proxy.repairDelay);
        repairs.merge(proxy.repairs);
        checkStall(*stream, reader, pair);
    }
    reportLoss(loss, &pair, reliable);
    if (repairs)
        add(LossRepaired{}, repairs, nullptr, &pair);
    m_lost.addAll(loss.numbers);
    m_repaired.addAll(repaired);
    m_repairDelay.merge(repairDelay);
    return lossesOf(std::move(loss.numbers), std::move(repaired), repairDelay);
}

void DeliveryCheck::collectLoss(const WriterStream& stream, const std::vector<Hole>& holes, const RangeSet& excused,
                                LostSamples& loss)
{
    if (m_writer.owner->unreadable)
        return;
    for (const Hole& hole : holes) {
        for (const Range& unexcused : excused.missing(hole.numbers)) {
            for (const Range& range : stream.gaps.missing(unexcused)) {
                if (loss.numbers.missing(range).empty())
                    continue;
                loss.numbers.add(range);
                loss.evidence.add(hole.before, hole.after);
                if (!m_lost.missing(range).empty())
                    m_marks[&stream].emplace_back(
                        Mark::Lost, Moment{std::midpoint(hole.before.time, hole.after.time), hole.after.row},
                        range.first, range.last);
            }
        }
    }
}

/// If no reader is given, a sample is lost only if it went to no address at all.
void DeliveryCheck::findBestEffortLoss(const WriterStream& stream, const TrackedEndpoint* reader, LostSamples& loss)
{
    if (std::all_of(stream.routes.begin(), stream.routes.end(),
                    [](const auto& entry) { return entry.second.holes.empty(); }))
        return;
    const Period life = reader ? m_reporter.lifeOf(*reader) : m_reporter.builder.coverage.period;
    RangeSet excused = reader ? RangeSet() : stream.complete;
    std::vector<Hole> holes;
    for (const auto& [flow, route] : stream.routes) {
        if (reader && !reaches(route, *reader))
            continue;
        excused.addAll(route.seen);
        std::copy_if(route.holes.begin(), route.holes.end(), std::back_inserter(holes),
                     [&](const Hole& hole) { return hole.before.time >= life.begin && hole.after.time <= life.end; });
    }
    for (const auto& [guid, proxy] : stream.readerProxies) {
        if (!reader || guid == reader->guid)
            excused.addAll(proxy.gaps);
    }
    collectLoss(stream, holes, excused, loss);
}

void DeliveryCheck::reportLoss(const LostSamples& loss, const RecordRef& record, bool reliable)
{
    if (!loss.evidence)
        return;
    ReportBuilder& builder = m_reporter.builder;
    Finding& finding = builder.add(SamplesLost{loss.numbers, reliable}, record, loss.evidence);
    builder.doubtIfFramesDropped(finding);
    if (m_writer.owner->truncated)
        finding.addCaveat(samplesMayBeCutOff);
}

void DeliveryCheck::checkStall(const WriterStream& stream, const TrackedEndpoint& reader, const PairRecord& pair)
{
    const ReportBuilder& builder = m_reporter.builder;
    const ReaderProxy& proxy = stream.readerProxies.at(reader.guid);
    // A wait that is still open at the end of the capture can be a stall too, so it is ended in a copy.
    ReaderProxy ended{.highestAcknowledged = proxy.highestAcknowledged,
                      .wait = proxy.wait,
                      .stalls = proxy.stalls,
                      .stalledAt = proxy.stalledAt,
                      .stalledAsking = proxy.stalledAsking};
    // If the reader has died, rtps.lease_expired already explains its silence.
    if (!reader.owner->expiry(builder.end()))
        ended.endWait(
            {std::min({m_writer.owner->last.time, m_reporter.lifeOf(m_writer).end, m_reporter.lifeOf(reader).end}),
             proxy.wait.lastHeartbeat.row},
            builder.thresholds.readerStall);
    if (ended.stalls)
        add(ReaderStalled{ended.stalledAt, ended.stalledAsking, ended.stalls.count > proxy.stalls.count}, ended.stalls,
            &stream, &pair);
}

void DeliveryCheck::checkUncaptured(const WriterStream& stream)
{
    if (m_writer.owner->unreadable || m_writer.owner->truncated)
        return;
    SamplesNotCaptured uncaptured;
    Evidence evidence;
    for (const auto& [guid, proxy] : stream.readerProxies) {
        if (proxy.uncaptured.empty())
            continue;
        RangeSet excused = stream.complete;
        excused.addAll(stream.gaps);
        excused.addAll(proxy.gaps);
        for (const auto& [number, sample] : stream.partial)
            excused.add(number);
        for (const Hole& hole : proxy.uncaptured) {
            for (const Range& range : excused.missing(hole.numbers)) {
                uncaptured.samples.add(range);
                evidence.add(hole.after);
            }
        }
    }
    if (evidence)
        add(std::move(uncaptured), evidence, &stream);
}

void DeliveryCheck::checkIncomplete(const WriterStream& stream)
{
    const Period& capture = m_reporter.builder.coverage.period;
    const Ranges& complete = stream.complete.ranges();
    SamplesIncomplete incomplete;
    Evidence evidence;
    for (const auto& [number, sample] : stream.partial) {
        const bool beganBeforeCapture = sample.first.time - capture.begin < 100 * millisecond &&
                                        (stream.startsWithRepair || !sample.fragments.contains(1)) &&
                                        (complete.empty() || number < complete.front().first);
        // A repair may still come, unless the writer has moved past the sample.
        const bool abandoned =
            stream.available ? stream.available->first > number : !complete.empty() && complete.back().last > number;
        if (beganBeforeCapture || (!abandoned && capture.end - sample.last.time < second))
            continue;
        if (!evidence && sample.total > 0)
            incomplete.fragments = {number, sample.total,
                                    sample.fragments.missing({1, static_cast<i64>(sample.total)})};
        incomplete.samples.add(number);
        evidence.add(sample.first, sample.last);
        if (!m_lost.contains(number))
            m_marks[&stream].emplace_back(Mark::Lost, sample.last, number, number);
    }
    if (evidence && !m_writer.owner->truncated)
        m_reporter.builder.doubtIfFramesDropped(add(std::move(incomplete), evidence, &stream));
}

void DeliveryCheck::checkTiming(const WriterStream& stream)
{
    if (stream.missedDeadlines)
        add(DeadlineMissed{m_writer.announcement->qos.deadline.value_or(0), stream.firstLateInstance},
            stream.missedDeadlines, &stream);
    if (stream.clock.steps)
        add(ClockStep{stream.clock.largest}, stream.clock.steps, &stream);
}

Lane& DeliveryCheck::addLane(const Track& track)
{
    ReportBuilder& builder = m_reporter.builder;
    Lane lane(phrase("{} from {}", DisplayNames::topic(m_record), builder.names().owner(m_record)), track,
              Lane::Numbers::Sequence);
    lane.spans = spansOf(m_reporter.lifeOf(m_writer), m_writer.owner->absences);
    m_record.lanes.push_back(builder.addLane(std::move(lane)));
    return builder.lane(m_record.lanes.back());
}

void DeliveryCheck::finish()
{
    if (m_writer.streams.empty()) {
        addLane({});
        return;
    }
    LostSamples loss;
    for (const auto& stream : m_writer.streams) {
        const bool reliable =
            m_writer.announcement ? isReliable(*m_writer.announcement, true) : stream->available.has_value();
        if (!m_hasReader && !reliable)
            findBestEffortLoss(*stream, nullptr, loss);
    }
    reportLoss(loss, &m_record, false);
    m_lost.addAll(loss.numbers);

    ReportBuilder& builder = m_reporter.builder;
    for (const auto& stream : m_writer.streams) {
        checkUncaptured(*stream);
        checkIncomplete(*stream);
        checkTiming(*stream);
        Lane& lane = addLane(stream->track);
        lane.inferred = std::move(m_marks[stream.get()]);
        lane.peers.resize(stream->readerProxies.size());
        for (const auto& [guid, proxy] : stream->readerProxies) {
            const TrackedEndpoint* reader = m_reporter.state.endpoint(guid);
            lane.peers[proxy.laneIndex] = reader ? Lane::LaneReader{builder.names().owner(m_reporter.recordOf(*reader)),
                                                                    m_reporter.lifeOf(*reader).end}
                                                 : Lane::LaneReader{guid.text()};
        }
    }
    const WriterStream& latest = *m_writer.streams.back();
    m_record.stream =
        &builder.records().streams.emplace_back(StreamRecord{.writer = &m_record,
                                                             .lane = m_record.lanes.front(),
                                                             .figures = latest.meter.figures(),
                                                             .latency = latest.latency.percentile(0.5),
                                                             .losses = lossesOf(m_lost, m_repaired, m_repairDelay)});
}

} // namespace reprowire::analysis::dds
