#include "core/views/stream_figures.h"

#include "core/analysis/meter.h"

namespace reprowire::views {

namespace {

using analysis::Event;
using analysis::Mark;

/// A writer has one lane for each life of its participant.
std::vector<analysis::LaneId> lanesOf(const analysis::StreamRecord& stream)
{
    return stream.writer ? stream.writer->lanes : std::vector{stream.lane};
}

MeasuredFigures figuresInLanes(const analysis::StreamRecord& stream, const Measurement& measurement)
{
    analysis::Meter meter;
    analysis::Distribution responseTime;
    u64 lost = 0;
    bool hasMessages = false;
    for (const analysis::LaneId id : lanesOf(stream)) {
        std::optional<Event> newest;
        measurement.analysisResult.lanes[id].forEach([&](const Event& event) {
            hasMessages = hasMessages || event.isFresh();
            if (event.mark() == Mark::Lost && (!measurement.period || measurement.period->contains(event.time)))
                lost += static_cast<u64>(std::max<i64>(event.amount - event.value(), 0)) + 1;
            if (!measurement.usage.contains(event.row))
                return;
            lost += event.mark() == Mark::Unanswered ? 1U : 0U;
            if (!stream.writer && event.isAnswer() && event.amount != Event::unknown)
                responseTime.add(event.amount);
            if (!event.isFresh())
                return;
            if (stream.writer && newest && event.value() < newest->value())
                return meter.addLate(event.bytes);
            // A filter skips numbers on purpose. Without one, the interval across a loss says nothing about the cycle.
            const bool follows =
                newest && (!stream.writer || measurement.isFiltered || event.value() == newest->value() + 1);
            meter.add(event.time, event.bytes, follows);
            newest = event;
        });
    }
    if (!hasMessages && stream.figures.count > 0)
        return {};
    return {meter.figures(), lost, responseTime.percentile(0.5)};
}

void measureLatest(const analysis::StreamRecord& stream, const Measurement& measurement, MeasuredFigures& measured)
{
    const analysis::Lane& lane = measurement.analysisResult.lanes[lanesOf(stream).back()];
    if (!measured.figures || !measured.figures->rate)
        return;
    analysis::StreamFigures& figures = *measured.figures;
    const Nanoseconds now = measurement.analysisResult.period.end;
    const Nanoseconds reach = std::max(WireUsage::recentPeriod, 3 * figures.cycle.value_or(0));
    std::optional<analysis::Period> recent;
    u64 count = 0;
    for (u32 i = lane.eventCount; i-- > 0;) {
        const Event& event = (*lane.events)[i];
        if (recent && event.time < now - reach)
            break;
        if (event.isFresh() && measurement.usage.contains(event.row)) {
            recent = {event.time, recent ? recent->end : event.time};
            ++count;
        }
    }
    if (!recent)
        return;
    const auto life = static_cast<Nanoseconds>(static_cast<double>(figures.count - 1) * second / *figures.rate);
    const Nanoseconds pause = figures.longestPause.value_or(life);
    const Nanoseconds silence = now - recent->end;
    // A stream that has once paused for long is still regular, so a cycle without much jitter counts too.
    const Nanoseconds cycle = figures.cycle.value_or(life);
    const bool isRegular = figures.count >= 5 && life >= second && (pause < life / 3 || figures.count >= 50);
    if (isRegular && !measurement.isFiltered && silence > std::max(second, 4 * cycle + 4 * figures.jitter.value_or(0)))
        measured.silence = silence;
    if (silence > reach || measured.silence)
        figures.rate = 0;
    else if (recent->length() > 0)
        figures.rate = static_cast<double>(count - 1) * second / static_cast<double>(recent->length());
}

} // namespace

MeasuredFigures MeasuredFigures::of(const analysis::StreamRecord& stream, const Measurement& measurement)
{
    MeasuredFigures measured{stream.figures, stream.losses.lost.count()};
    if (!measurement.isWhole() || lanesOf(stream).size() > 1) {
        measured = figuresInLanes(stream, measurement);
    } else if (stream.calls) {
        measured.lost = stream.losses.lost.count() + stream.calls->unanswered;
        measured.medianResponseTime = stream.calls->medianResponseTime;
    }
    if (measurement.isLive && !measurement.period)
        measureLatest(stream, measurement, measured);
    return measured;
}

} // namespace reprowire::views
