#include "core/analysis/dds/sample_check.h"

#include "core/analysis/dds/findings.h"

#include <numeric>

namespace reprowire::analysis::dds {
namespace {

Losses lossesOf(RangeSet lost, RangeSet repaired, const Distribution& repairDelay)
{
    return {std::move(lost), std::move(repaired), repairDelay.percentile(0.5), repairDelay.largest()};
}

/// Whether the capture has messages of the writer for that reader.
bool isServed(const TrackedEndpoint& writer, const TrackedEndpoint& reader)
{
    return reader.owner->seenOnWire && std::ranges::any_of(writer.streams, [&](const auto& stream) {
               return stream->readerProxies.contains(reader.guid) ||
                      std::ranges::any_of(stream->routes,
                                          [&](const auto& entry) { return reaches(entry.second, reader); });
           });
}

} // namespace

std::string SampleCheck::lifeOf(const WriterStream* stream) const
{
    const auto life = std::ranges::find(m_writer.streams, stream, &std::unique_ptr<WriterStream>::get);
    return stream ? std::to_string(life - m_writer.streams.begin()) : "";
}

template <class Values>
Finding& SampleCheck::add(Values values, const Evidence& evidence, const WriterStream* stream, const PairRecord* pair)
{
    Finding& finding = m_reporter.builder.add(std::move(values), pair ? RecordRef(pair) : RecordRef(&m_record),
                                              evidence, lifeOf(stream));
    finding.subject.participant = (pair ? pair->reader->guid : m_writer.guid).prefix;
    return finding;
}

Losses SampleCheck::checkReader(const TrackedEndpoint& reader, const PairRecord& pair)
{
    // A reader that only Discover shows may not have existed, and must not hide what the writer's own traffic shows.
    if (reader.isFoundByDiscover && !isServed(m_writer, reader))
        return {};
    m_hasReader = true;
    LostSamples loss;
    RangeSet repaired;
    Evidence repairs;
    Distribution repairDelay;
    Nanoseconds wait = 0;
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
        if (!proxy.skipped.empty() && !filtersSamples(reader)) {
            const bool hadLoss = bool(loss.evidence);
            RangeSet excused = stream->storedLate;
            excused.addAll(proxy.gaps);
            collectLoss(*stream, proxy.skipped, excused, loss);
            loss.wereSkipped = loss.wereSkipped || (!hadLoss && loss.evidence);
        }
        repaired.addAll(proxy.repaired);
        repairDelay.merge(proxy.repairDelay);
        repairs.merge(proxy.repairs);
        wait = std::max(wait, proxy.longestWait);
        if (!checkReliability(m_reporter, *stream, proxy, pair, lifeOf(stream.get())))
            checkStall(*stream, reader, pair);
    }
    reportLoss(loss, &pair, reliable);
    if (repairs)
        reportRepairs(reader, pair, repairs, wait);
    m_lost.addAll(loss.numbers);
    m_repaired.addAll(repaired);
    m_repairDelay.merge(repairDelay);
    return lossesOf(std::move(loss.numbers), std::move(repaired), repairDelay);
}

void SampleCheck::reportRepairs(const TrackedEndpoint& reader, const PairRecord& pair, const Evidence& repairs,
                                Nanoseconds wait)
{
    const Nanoseconds matched = std::max(m_writer.firstAnnounced.time, reader.firstAnnounced.time);
    if (pair.isAnnounced() && !m_writer.isFoundByDiscover && !reader.isFoundByDiscover &&
        repairs.count == repairs.periods.size() && repairs.periods.back().begin - matched < second)
        m_reporter.earlyRepairs.push_back({&pair, repairs, wait});
    else
        add(LossRepaired{wait}, repairs, nullptr, &pair);
}

void reportEarlyRepairs(DdsReporter& reporter)
{
    if (reporter.earlyRepairs.size() == 1) {
        const auto& [pair, evidence, wait] = reporter.earlyRepairs.front();
        reporter.builder.add(LossRepaired{wait}, pair, evidence).subject.participant = pair->reader->guid.prefix;
        return;
    }
    RepairsAtStart all;
    Evidence together;
    for (const auto& [pair, evidence, wait] : reporter.earlyRepairs) {
        all.pairs.push_back(pair);
        all.wait = std::max(all.wait, wait);
        together.merge(evidence);
    }
    if (together)
        reporter.builder.add(std::move(all), {}, together, "start");
}

void SampleCheck::collectLoss(const WriterStream& stream, const std::vector<Hole>& holes, const RangeSet& excused,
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
void SampleCheck::findBestEffortLoss(const WriterStream& stream, const TrackedEndpoint* reader, LostSamples& loss)
{
    const RouteIndex& routes = m_reporter.routesOf(stream);
    if (!routes.hasHoles)
        return;
    const Period life =
        reader && !reader->isFoundByDiscover ? m_reporter.lifeOf(*reader) : m_reporter.builder.coverage.period;
    RangeSet excused = reader ? RangeSet() : stream.complete;
    std::vector<Hole> holes;
    const std::vector<const SampleRoute*> toReader = reader ? routes.to(*reader) : std::vector<const SampleRoute*>();
    for (const SampleRoute* route : reader ? toReader : routes.all()) {
        excused.addAll(route->seen);
        std::ranges::copy_if(route->holes, std::back_inserter(holes), [&](const Hole& hole) {
            return hole.before.time >= life.begin && hole.after.time <= life.end;
        });
    }
    const auto& proxies = stream.readerProxies;
    for (auto [entry, end] = reader ? proxies.equal_range(reader->guid) : std::pair(proxies.begin(), proxies.end());
         entry != end; ++entry)
        excused.addAll(entry->second.gaps);
    collectLoss(stream, holes, excused, loss);
}

void SampleCheck::reportLoss(const LostSamples& loss, const RecordRef& record, bool reliable)
{
    if (!loss.evidence)
        return;
    ReportBuilder& builder = m_reporter.builder;
    Finding& finding = builder.add(SamplesLost{loss.numbers, reliable, loss.wereSkipped}, record, loss.evidence);
    builder.doubtIfFramesDropped(finding);
    if (m_writer.owner->truncated)
        finding.addCaveat(samplesMayBeCutOff);
    // The network seldom loses a third of all samples, but a filter often removes that many.
    const auto* pair = recordAs<PairRecord>(record);
    if (!reliable && (!pair || !pair->reader->announcement || pair->reader->announcement->isCut) &&
        loss.evidence.count >= 3 && 2 * loss.numbers.count() >= m_writer.streams.back()->meter.count())
        finding.addCaveat(readerMayFilter);
}

void SampleCheck::checkStall(const WriterStream& stream, const TrackedEndpoint& reader, const PairRecord& pair)
{
    const ReportBuilder& builder = m_reporter.builder;
    const ReaderProxy& proxy = stream.readerProxies.at(reader.guid);
    // A wait that is still open at the end of the capture can be a stall too, so it is ended in a copy.
    ReaderProxy ended{.highestAcknowledged = proxy.highestAcknowledged,
                      .wait = proxy.wait,
                      .stalls = proxy.stalls,
                      .stalledAt = proxy.stalledAt,
                      .stalledAsking = proxy.stalledAsking};
    // If the reader has died, rtps.lease_expired already explains its silence. A reader that has never got anything
    // has not stopped, and the account of its delivery shows what it lacks.
    if (!reader.owner->expiry(builder.end()) && proxy.highestAcknowledged > 0)
        ended.endWait(
            {std::min({m_writer.owner->last.time, m_reporter.lifeOf(m_writer).end, m_reporter.lifeOf(reader).end}),
             proxy.wait.lastHeartbeat.row},
            builder.thresholds.readerStall);
    if (ended.stalls)
        add(ReaderStalled{ended.stalledAt, ended.stalledAsking, ended.stalls.count > proxy.stalls.count}, ended.stalls,
            &stream, &pair);
}

void SampleCheck::checkUncaptured(const WriterStream& stream)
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
        for (const Hole& hole : proxy.skipped)
            excused.add(hole.numbers);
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

void SampleCheck::checkIncomplete(const WriterStream& stream)
{
    const Period& capture = m_reporter.builder.coverage.period;
    const Ranges& complete = stream.complete.ranges();
    SamplesIncomplete incomplete;
    Evidence evidence;
    for (const auto& [number, sample] : stream.partial) {
        const bool isAtStart = sample.first.time - capture.begin < 100 * millisecond &&
                               (stream.startsWithRepair || !sample.fragments.contains(1));
        const bool isAcknowledged = std::ranges::any_of(stream.readerProxies, [&, number = number](const auto& entry) {
            return entry.second.highestAcknowledged >= number;
        });
        const bool beganBeforeCapture =
            (isAtStart || ((!m_writer.announcement || m_writer.isFoundByDiscover) && isAcknowledged)) &&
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

void SampleCheck::checkIdentity(const WriterStream& stream)
{
    // After its lease has run out, a participant is new to its peers.
    if (stream.reusedNumbers && !m_writer.owner->leaseExpiries)
        add(GuidReused{}, stream.reusedNumbers, &stream);
    if (stream.disagreeingFragments)
        add(FragmentsDisagree{}, stream.disagreeingFragments, &stream);
}

void SampleCheck::checkLiveliness()
{
    // The assertions may be in the messages that cannot be read.
    if (!m_writer.hasManualLiveliness || m_writer.owner->unreadable || m_writer.owner->truncated)
        return;
    const Nanoseconds lease = m_writer.announcement->qos.liveliness.value_or(rtps::Qos::Liveliness()).lease;
    Evidence lapses = m_writer.livelinessLapses;
    // A writer whose participant has fallen silent too is reported as an expired lease.
    const Nanoseconds end = std::min(m_writer.owner->last.time, m_reporter.lifeOf(m_writer).end);
    if (const std::optional<Moment> last = m_writer.latestAssertion(); last && outlastsLease(end - last->time, lease))
        lapses.add({last->time, end}, {last->row});
    if (lapses)
        m_reporter.builder.doubtIfFramesDropped(add(LivelinessLost{lease}, lapses, nullptr));
}

void SampleCheck::checkTiming(const WriterStream& stream)
{
    if (stream.missedDeadlines)
        add(DeadlineMissed{m_writer.announcement->qos.deadline.value_or(0), stream.firstLateInstance},
            stream.missedDeadlines, &stream);
    if (stream.clock.steps())
        add(ClockStep{stream.clock.largest()}, stream.clock.steps(), &stream);
}

Lane& SampleCheck::addLane(const Track& track)
{
    ReportBuilder& builder = m_reporter.builder;
    Lane lane(phrase("{} from {}", DisplayNames::topic(m_record), builder.names().owner(m_record)), track,
              Lane::Numbers::Sequence);
    lane.spans = spansOf(m_reporter.lifeOf(m_writer), m_writer.owner->absences);
    m_record.lanes.push_back(builder.addLane(std::move(lane)));
    return builder.lane(m_record.lanes.back());
}

void SampleCheck::finish()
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
    checkLiveliness();

    ReportBuilder& builder = m_reporter.builder;
    for (const auto& stream : m_writer.streams) {
        checkUncaptured(*stream);
        checkIncomplete(*stream);
        checkIdentity(*stream);
        checkTiming(*stream);
        Lane& lane = addLane(stream->track);
        lane.inferred = std::move(m_marks[stream.get()]);
        if (m_writer.calls)
            markUnansweredCalls(m_reporter, m_writer, lane);
        lane.peers.resize(stream->readerProxies.size());
        for (const auto& [guid, proxy] : stream->readerProxies) {
            const TrackedEndpoint* reader = m_reporter.state.endpoint(guid);
            lane.peers[proxy.laneIndex] = reader ? Lane::LaneReader{builder.names().owner(m_reporter.recordOf(*reader)),
                                                                    m_reporter.lifeOf(*reader).end}
                                                 : Lane::LaneReader{guid.text()};
        }
    }
    const WriterStream& latest = *m_writer.streams.back();
    StreamRecord& stream =
        builder.records().streams.emplace_back(StreamRecord{.writer = &m_record,
                                                            .lane = m_record.lanes.front(),
                                                            .figures = latest.figures(),
                                                            .latency = latest.latency.percentile(0.5),
                                                            .losses = lossesOf(m_lost, m_repaired, m_repairDelay)});
    // A writer may return with its GUID after a goodbye. Its losses are of all its lives, so its counts must be too.
    for (const auto& earlier : std::span(m_writer.streams).first(m_writer.streams.size() - 1)) {
        const StreamFigures figures = earlier->figures();
        stream.figures.count += figures.count;
        stream.figures.payloadBytes += figures.payloadBytes;
    }
    m_record.stream = &stream;
    if (m_writer.calls)
        stream.calls = callFiguresOf(m_reporter, m_writer);
}

} // namespace reprowire::analysis::dds
