#include "core/analysis/dds/delivery.h"

#include "core/analysis/rules.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include <numeric>

namespace reprowire::analysis::dds {
namespace {

bool reaches(const Route& route, const Endpoint& reader)
{
    const net::Endpoint& to = route.destination;
    const Participant& owner = *reader.owner;
    const bool multicast = to.address.isMulticast();
    const rtps::Announcement* said = reader.said && !(reader.said->unicast.empty() && reader.said->multicast.empty())
                                         ? reader.said.get()
                                     : owner.said ? &*owner.said
                                                  : nullptr;
    if (!said)
        return multicast ||
               std::find(owner.addresses.begin(), owner.addresses.end(), to.address) != owner.addresses.end();
    const std::vector<net::Endpoint> places = placesOf(multicast ? said->multicast : said->unicast, owner.vendor);
    return std::find(places.begin(), places.end(), to) != places.end();
}

/// The writer sends such a reader only some of its samples.
bool filters(const Endpoint& reader)
{
    return reader.said && (reader.said->filtersContent || reader.said->qos.minimumSeparation.value_or(0) > 0);
}

std::string samplesText(const RangeSet& numbers)
{
    return numbers.count() == 1
               ? phrase("sample {}", numbers.ranges().front().first)
               : fmt::format("{} ({})", counted(numbers.count(), "sample"), rangesText(numbers.ranges()));
}

} // namespace

const Link* linkOf(const Endpoint& writer, const Endpoint& reader)
{
    for (auto stream = writer.streams.rbegin(); stream != writer.streams.rend(); ++stream) {
        if (const auto found = (*stream)->links.find(reader.guid); found != (*stream)->links.end())
            return &found->second;
    }
    return nullptr;
}

bool sendsTo(const Endpoint& writer, const Endpoint& reader)
{
    return std::any_of(writer.streams.begin(), writer.streams.end(), [&](const auto& stream) {
        return std::any_of(stream->routes.begin(), stream->routes.end(),
                           [&](const auto& entry) { return reaches(entry.second, reader); });
    });
}

void describe(const Outcome& outcome, Properties& properties)
{
    properties.insert(properties.end(),
                      {property::ranges("lost", "Lost", outcome.lost),
                       property::ranges("repaired", "Repaired", outcome.repaired),
                       property::percentile("repair_delay", "Repair delay, median", outcome.repairDelay, 0.5),
                       property::percentile("repair_delay_max", "Repair delay, longest", outcome.repairDelay, 1)});
}

Outcome DeliveryJudge::judge(const Endpoint& reader, const std::string& about)
{
    m_hasReader = true;
    Outcome outcome;
    Loss loss;
    Evidence repairs;
    bool reliable = reader.said && isReliable(*reader.said, false);
    for (const auto& stream : m_writer.streams) {
        const auto found = stream->links.find(reader.guid);
        if (found == stream->links.end() || !found->second.acknowledges) {
            if (!reliable && !filters(reader))
                findBestEffortLoss(*stream, &reader, loss);
            continue;
        }
        const Link& link = found->second;
        reliable = true;
        if (!link.abandoned.empty()) {
            RangeSet excused = link.repaired;
            excused.addAll(link.gaps);
            collect(*stream, link.abandoned, excused, loss);
        }
        outcome.repaired.addAll(link.repaired);
        outcome.repairDelay.merge(link.repairDelay);
        repairs.merge(link.repairs);
        reportStall(link, reader, about);
    }
    reportLoss(loss, &reader, about, reliable);
    if (repairs)
        report(rule::lossRepaired,
               phrase("the reader in {} missed {} and asked again; the writer in {} repaired {} after {}{}.",
                      m_reporter.placeOf(reader), samplesText(outcome.repaired), m_reporter.placeOf(m_writer),
                      outcome.repaired.count() == 1 ? "it" : "them", repairs.count > 1 ? "at most " : "",
                      durationText(outcome.repairDelay.largest())),
               repairs, &reader, about);
    outcome.lost = std::move(loss.numbers);
    m_total.lost.addAll(outcome.lost);
    m_total.repaired.addAll(outcome.repaired);
    m_total.repairDelay.merge(outcome.repairDelay);
    return outcome;
}

void DeliveryJudge::collect(const Stream& stream, const std::vector<Hole>& holes, const RangeSet& excused, Loss& loss)
{
    if (m_writer.owner->hidden)
        return;
    for (const Hole& hole : holes) {
        for (const Range& unexcused : excused.missing(hole.numbers)) {
            for (const Range& range : stream.gaps.missing(unexcused)) {
                if (loss.numbers.missing(range).empty())
                    continue;
                loss.numbers.add(range);
                loss.evidence.add(hole.before, hole.after);
                if (!m_total.lost.missing(range).empty())
                    m_marks[&stream].emplace_back(
                        Mark::Lost, Moment{std::midpoint(hole.before.time, hole.after.time), hole.after.row},
                        range.first, range.last);
            }
        }
    }
}

/// With no reader, a sample is lost only if it went to no one.
void DeliveryJudge::findBestEffortLoss(const Stream& stream, const Endpoint* reader, Loss& loss)
{
    if (std::all_of(stream.routes.begin(), stream.routes.end(),
                    [](const auto& entry) { return entry.second.holes.empty(); }))
        return;
    const Period life = reader ? m_reporter.lifeOf(*reader) : m_reporter.builder.coverage.period;
    RangeSet excused = reader ? RangeSet() : stream.whole;
    std::vector<Hole> holes;
    for (const auto& [flow, route] : stream.routes) {
        if (reader && !reaches(route, *reader))
            continue;
        excused.addAll(route.seen);
        std::copy_if(route.holes.begin(), route.holes.end(), std::back_inserter(holes),
                     [&](const Hole& hole) { return hole.before.time >= life.begin && hole.after.time <= life.end; });
    }
    for (const auto& [guid, link] : stream.links) {
        if (!reader || guid == reader->guid)
            excused.addAll(link.gaps);
    }
    collect(stream, holes, excused, loss);
}

void DeliveryJudge::reportLoss(const Loss& loss, const Endpoint* reader, const std::string& about, bool reliable)
{
    if (!loss.evidence)
        return;
    const std::string samples = samplesText(loss.numbers);
    const std::string writer = m_reporter.placeOf(m_writer);
    const std::string text =
        reliable ? phrase("the reader in {} asked for {}, but the writer in {} moved on without sending it again.",
                          m_reporter.placeOf(*reader), samples, writer)
        : reader ? phrase("{} of the writer in {} never reached the best-effort reader in {}.", samples, writer,
                          m_reporter.placeOf(*reader))
                 : phrase("{} of the writer in {} never appeared, and the stream is best-effort.", samples, writer);
    Finding finding{&rule::samplesLost,
                    fmt::format("{}: {}{}", topicOf(m_writer), text, m_reporter.builder.dropCaveat()), loss.evidence,
                    about, subjectOf(m_writer, reader)};
    if (m_writer.owner->cut)
        finding.excuse("They may lie in what the snap length cut off.");
    m_reporter.builder.add(std::move(finding));
}

void DeliveryJudge::reportStall(const Link& link, const Endpoint& reader, const std::string& about)
{
    ReportBuilder& builder = m_reporter.builder;
    Link ended{.level = link.level,
               .wait = link.wait,
               .stalls = link.stalls,
               .stalledAt = link.stalledAt,
               .stalledAsking = link.stalledAsking};
    // The silence of one that has died is told by its lease.
    if (!reader.owner->expiry(builder.end()))
        ended.endWait(
            {std::min({m_writer.owner->last.time, m_reporter.lifeOf(m_writer).end, m_reporter.lifeOf(reader).end}),
             link.wait.lastAsk.row},
            builder.thresholds.readerStall);
    if (!ended.stalls)
        return;
    report(rule::readerStalled,
           phrase("the reader in {} {} for {}{}, while the writer in {} had more and kept asking. It began {}{}.",
                  m_reporter.placeOf(reader),
                  ended.stalledAsking ? phrase("kept asking for sample {}", ended.stalledAt + 1)
                                      : phrase("acknowledged nothing after sample {}", ended.stalledAt),
                  ended.stalls.count > 1 ? "up to " : "", durationText(ended.stalls.longest),
                  m_reporter.placeOf(m_writer), builder.at(ended.stalls.periods.front().begin),
                  ended.stalls.count > 1                   ? translated(" and happened ") + times(ended.stalls.count)
                  : ended.stalls.count > link.stalls.count ? translated(" and never ended")
                                                           : ""),
           ended.stalls, &reader, about);
}

void DeliveryJudge::reportUnseen(const Stream& stream)
{
    if (m_writer.owner->hidden || m_writer.owner->cut)
        return;
    RangeSet numbers;
    Evidence evidence;
    for (const auto& [guid, link] : stream.links) {
        if (link.unseen.empty())
            continue;
        RangeSet excused = stream.whole;
        excused.addAll(stream.gaps);
        excused.addAll(link.gaps);
        for (const auto& [number, sample] : stream.partial)
            excused.add(number);
        for (const Hole& hole : link.unseen) {
            for (const Range& range : excused.missing(hole.numbers)) {
                numbers.add(range);
                evidence.add(hole.after);
            }
        }
    }
    if (evidence)
        report(rule::captureDrops,
               phrase("a reader acknowledges {} of the writer in {}, which the capture lacks. The capture missed "
                      "that, not the reader.",
                      samplesText(numbers), m_reporter.placeOf(m_writer)),
               evidence);
}

void DeliveryJudge::reportIncomplete(const Stream& stream)
{
    const Period& capture = m_reporter.builder.coverage.period;
    RangeSet numbers;
    Evidence evidence;
    std::string detail;
    for (const auto& [number, sample] : stream.partial) {
        const bool cutAtStart = sample.first.time - capture.begin < 100 * millisecond &&
                                (stream.opensInRepair || !sample.fragments.contains(1)) &&
                                (stream.whole.empty() || number < stream.whole.ranges().front().first);
        // A repair may be still to come, unless the writer has let go of it.
        const bool settled = stream.available ? stream.available->first > number
                                              : !stream.whole.empty() && stream.whole.ranges().back().last > number;
        if (cutAtStart || (!settled && capture.end - sample.last.time < second))
            continue;
        if (!evidence && sample.total > 0)
            detail = phrase(" Of the {} fragments of sample {}, missing: {}.", sample.total, number,
                            rangesText(sample.fragments.missing({1, static_cast<i64>(sample.total)})));
        numbers.add(number);
        evidence.add(sample.first, sample.last);
        if (!m_total.lost.contains(number))
            m_marks[&stream].emplace_back(Mark::Lost, sample.last, number, number);
    }
    if (evidence && !m_writer.owner->cut)
        report(rule::sampleIncomplete,
               phrase("{} of the writer in {} never came whole.{}{}", samplesText(numbers),
                      m_reporter.placeOf(m_writer), detail, m_reporter.builder.dropCaveat()),
               evidence);
}

void DeliveryJudge::reportTiming(const Stream& stream)
{
    const ReportBuilder& builder = m_reporter.builder;
    if (const Evidence& missed = stream.missedDeadlines)
        report(rule::deadlineMissed,
               phrase("the writer in {} missed its deadline of {} {}, first {}{}. Its longest pause was {}.",
                      m_reporter.placeOf(m_writer), durationText(m_writer.said->qos.deadline.value_or(0)),
                      times(missed.count), builder.at(missed.periods.front().begin),
                      stream.lateInstance.empty() ? "" : phrase(" for the instance ({})", stream.lateInstance),
                      durationText(missed.longest)),
               missed);
    if (const ClockWatch& clock = stream.clock; clock.steps)
        report(rule::clockStep,
               phrase("the timestamps of the writer in {} jumped against the capture's clock {}, first {}; the "
                      "largest step is {} {}.",
                      m_reporter.placeOf(m_writer), times(clock.steps.count),
                      builder.at(clock.steps.periods.front().end), durationText(std::abs(clock.largest)),
                      clock.largest < 0 ? "back" : "ahead"),
               clock.steps);
}

void DeliveryJudge::report(const Rule& rule, const std::string& text, const Evidence& evidence, const Endpoint* reader,
                           const std::string& about)
{
    Properties subject = subjectOf(m_writer, reader);
    subject.push_back(property::text("participant", {}, (reader ? reader : &m_writer)->guid.prefix.text()));
    m_reporter.builder.add({&rule, fmt::format("{}: {}", topicOf(m_writer), text), evidence,
                            about.empty() ? keyOf(m_writer) : about, std::move(subject)});
}

void DeliveryJudge::finish(SystemNodeId writerItem)
{
    ReportBuilder& builder = m_reporter.builder;
    Loss loss;
    for (const auto& stream : m_writer.streams) {
        const bool reliable = m_writer.said ? isReliable(*m_writer.said, true) : stream->available.has_value();
        if (!m_hasReader && !reliable)
            findBestEffortLoss(*stream, nullptr, loss);
    }
    reportLoss(loss, nullptr, keyOf(m_writer), false);
    m_total.lost.addAll(loss.numbers);

    std::vector<LaneId> lanes;
    const auto addLane = [&](const Track& track) -> Lane& {
        lanes.push_back(builder.add(Lane(phrase("{} from {}", topicOf(m_writer), m_reporter.placeOf(m_writer)), track,
                                         Lane::Numbers::Sequence)));
        builder.lane(lanes.back()).spans = spansOf(m_reporter.lifeOf(m_writer), m_writer.owner->absences);
        return builder.lane(lanes.back());
    };
    for (const auto& stream : m_writer.streams) {
        reportUnseen(*stream);
        reportIncomplete(*stream);
        reportTiming(*stream);
        Lane& lane = addLane(stream->track);
        lane.inferred = std::move(m_marks[stream.get()]);
        lane.peers.resize(stream->links.size());
        for (const auto& [guid, link] : stream->links) {
            const Endpoint* reader = m_reporter.system.endpoint(guid);
            lane.peers[link.peer] = reader ? Lane::Peer{m_reporter.placeOf(*reader), m_reporter.lifeOf(*reader).end}
                                           : Lane::Peer{guid.text()};
        }
    }
    if (m_writer.streams.empty())
        addLane({});

    SystemNode& item = builder.item(writerItem);
    item.lanes = std::move(lanes);
    item.remark = "no samples";
    if (m_writer.streams.empty())
        return;
    const Stream& present = *m_writer.streams.back();
    item.remark = present.meter.brief("sample");
    present.meter.describe(item.stream);
    item.stream.push_back(property::percentile("latency", "Timestamp to capture, median", present.latency, 0.5));
    describe(m_total, item.stream);
}

} // namespace reprowire::analysis::dds
