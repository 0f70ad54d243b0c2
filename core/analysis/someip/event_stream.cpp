#include "core/analysis/someip/event_stream.h"

namespace reprowire::analysis::someip {

namespace {

bool isNear(Nanoseconds interval, Nanoseconds cycle)
{
    return std::abs(interval - cycle) <= cycle / 3;
}

i64 stepBetween(u16 from, u16 to)
{
    return (to - from + sessionCount) % sessionCount;
}

Pause::SkippedIds& skippedIdsOf(Pause& pause)
{
    if (!pause.ids)
        pause.ids = std::make_unique<Pause::SkippedIds>();
    return *pause.ids;
}

/// This sorts by counting, because the processor cannot predict the branches of a sort of nearly equal intervals.
template <std::size_t Size>
Nanoseconds lowerMedianOf(const std::array<Nanoseconds, Size>& values)
{
    std::array<Nanoseconds, Size> sorted{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Size; ++i) {
        std::size_t rank = 0;
#pragma GCC unroll 8
        for (std::size_t other = 0; other < Size; ++other)
            rank += (other < i ? values[other] <= values[i] : values[other] < values[i]) ? 1U : 0U;
        sorted[rank] = values[i];
    }
    return sorted[Size / 2 - 1];
}

} // namespace

bool EventStream::add(const Moment& at, const someip::Message& message)
{
    const u16 session = message.header.session;
    const bool again = m_last && session == m_session && (session != 0 || m_segmented);
    const bool wasSegmented = std::exchange(m_segmented, message.segment.has_value());
    const std::size_t size = message.payload.size();
    if (again && !wasSegmented && !m_segmented && at.time - m_last->time < 50 * millisecond) {
        track.add({Mark::Repeat, at, session});
        return false;
    }
    const bool late = !again && (fillsHole(session) || isStoredLate(at));
    const bool paused = !late && !(again && wasSegmented) && advance(at, session);
    track.add({m_segmented ? Mark::Segment : Mark::Notification, at, session, Event::unknown, size});
    if (!m_segmented && late)
        meter.addLate(size);
    else if (!m_segmented)
        meter.add(at.time, size, m_follows);
    return paused;
}

bool EventStream::isStoredLate(const Moment& at) const
{
    return m_last && at.time < m_last->time && m_last->time - at.time < second;
}

bool EventStream::fillsHole(u16 session)
{
    constexpr i64 farthest = 64;
    if (session == 0 || stepBetween(session, m_session) > farthest)
        return false;
    for (Pause& pause : std::span(pauses).last(std::min<std::size_t>(pauses.size(), 4))) {
        const i64 step = stepBetween(pause.session, session);
        if (step >= 1 && step <= pause.skipped && m_last && m_last->time - pause.after.time < second) {
            skippedIdsOf(pause).late.add(session);
            return true;
        }
    }
    return false;
}

bool EventStream::advance(const Moment& at, u16 session)
{
    const std::optional<Moment> before = std::exchange(m_last, at);
    if (!before)
        m_first = at;
    const u16 previous = std::exchange(m_session, session);
    if (session != 0)
        m_sessionIds.add(session, m_number, at.time);
    const i64 step = session != 0 && previous != 0 ? stepBetween(previous, session) : 0;
    // A step back means that the counter has started again.
    m_follows = step < sessionCount / 2;
    if (!before || !m_follows)
        return false;
    if (step > 0 && session < previous)
        track.add({Mark::Wrap, at, session});

    const Nanoseconds interval = at.time - before->time;
    const i64 skipped = std::max<i64>(step - 1, 0);
    const bool overdue = missesCycle(interval, m_cycle.value_or(0));
    const bool rareSkip = skipped > 0 && m_skips * 10 <= m_intervals;
    const bool kept = overdue || !m_cycle || (rareSkip && m_cycle == 0);
    if (kept) {
        const auto [from, count] = m_regularSkip;
        const Period earlier{before->time - m_cycle.value_or(0), before->time};
        const u64 unusedBefore = overdue ? m_sessionIds.unused(from, count, m_number, earlier).count() : 0;
        pauses.push_back({.before = *before,
                          .after = at,
                          .cycle = m_cycle,
                          .session = previous,
                          .skipped = static_cast<u16>(skipped),
                          .unusedBefore = static_cast<u16>(unusedBefore)});
    }
    m_regularSkip = {previous, kept ? 0 : skipped};
    m_follows = !(overdue && skipped > 0);
    m_skips += skipped > 0 ? 1 : 0;
    m_skipsInTime += skipped > 0 && !kept ? 1 : 0;
    learnCycle(interval);
    return kept;
}

void EventStream::learnCycle(Nanoseconds interval)
{
    const std::size_t size = m_recent.size();
    m_steady += m_intervals == 0 || isNear(interval, m_recent[(m_intervals - 1) % size]) ? 1U : 0U;
    m_recent[m_intervals++ % size] = interval;
    if (m_intervals % size != 0)
        return;
    const Nanoseconds median = lowerMedianOf(m_recent);
    const auto near = std::ranges::count_if(m_recent, [&](Nanoseconds one) { return isNear(one, median); });
    // A few irregular intervals do not end a cycle that has been regular so far.
    if (near >= 5)
        m_cycle = median;
    else if (!m_cycle || !isCyclic())
        m_cycle = 0;
}

void EventStream::settle(Pause& pause) const
{
    if (RangeSet unused = unusedIn(pause); !unused.empty())
        skippedIdsOf(pause).unused = std::move(unused);
    pause.isSettled = true;
}

RangeSet EventStream::unusedIn(const Pause& pause) const
{
    if (pause.isSettled)
        return pause.ids ? pause.ids->unused : RangeSet();
    return m_sessionIds.unused(pause.session, pause.skipped, m_number, pause.period());
}

} // namespace reprowire::analysis::someip
