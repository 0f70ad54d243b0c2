#pragma once

#include "core/analysis/lane.h"
#include "core/analysis/meter.h"
#include "core/analysis/someip/session_id_history.h"
#include "core/someip/message.h"

namespace reprowire::analysis::someip {

// Inside `analysis`, the name `someip` means this namespace, so it must also offer the protocol's own names.
using namespace reprowire::someip;

/// An interval between two messages of an event that may contain a loss or a stall. A fast event with much jitter has
/// very many of them, so this is kept small.
struct Pause {
    struct SkippedIds {
        /// The ids that no other event used. They are computed when the other events have had time to arrive.
        RangeSet unused;
        /// The ids that arrived later.
        RangeSet late;
    };

    Moment before{};
    Moment after{};
    /// The cycle just before the pause. It is 0 if there was none, and absent at the start of the stream.
    std::optional<Nanoseconds> cycle{};
    /// The session id of the message before the pause.
    u16 session = 0;
    u16 skipped = 0;
    /// How many ids that no event used were skipped in the regular interval just before the pause.
    u16 unusedBefore = 0;
    /// The unused ids have been computed.
    bool isSettled = false;
    /// Null while both sets are empty.
    std::unique_ptr<SkippedIds> ids{};

    Period period() const { return {before.time, after.time}; }
    RangeSet withoutLate(const RangeSet& skippedIds) const { return ids ? skippedIds.without(ids->late) : skippedIds; }
};

/// Follows one event on its way to one destination.
class EventStream {
public:
    /// `number` is `TrackedEvent::number`.
    EventStream(const net::Flow& route, u32 number, SessionIdHistory& sessionIds)
        : flow(route), m_number(number), m_sessionIds(sessionIds)
    {
    }

    /// Returns true if the message ends a pause.
    bool add(const Moment& at, const someip::Message& message);
    /// Call this when no other event can use the skipped ids any more.
    void settle(Pause& pause) const;
    RangeSet unusedIn(const Pause& pause) const;

    bool isCyclic() const { return m_intervals >= 5 && m_steady * 10 >= m_intervals * 6; }
    /// Whether the skipped ids belong to this event, even if other events have used the same ids.
    bool ownsSkippedIds() const { return m_sessionIds.hasOwnCounter(m_number) && m_skipsInTime == 0; }
    bool skipsRarely() const { return m_intervals >= 8 && m_skips * 5 <= m_intervals; }
    bool hasSessions() const { return m_session != 0; }
    /// The first and the last message in order. A stream has at least one.
    Moment first() const { return m_first; }
    Moment last() const { return m_last.value_or(m_first); }

    const net::Flow flow;
    Track track;
    Meter meter;
    std::vector<Pause> pauses;

private:
    bool advance(const Moment& at, u16 session);
    bool fillsHole(u16 session);
    /// Frames from several queues or interfaces may be stored slightly out of the order of their times.
    bool isStoredLate(const Moment& at) const;
    void learnCycle(Nanoseconds interval);

    u32 m_number;
    SessionIdHistory& m_sessionIds;
    Moment m_first;
    std::optional<Moment> m_last;
    u16 m_session = 0;
    /// The session id before the latest interval, and the number of ids that it skipped, if it was no pause.
    std::pair<u16, i64> m_regularSkip{};
    bool m_segmented = false;
    bool m_follows = true;

    u64 m_intervals = 0;
    /// The number of intervals that are about as long as the interval before them.
    u64 m_steady = 0;
    u64 m_skips = 0;
    u64 m_skipsInTime = 0;
    std::array<Nanoseconds, 8> m_recent{};
    std::optional<Nanoseconds> m_cycle;
};

/// Whether a cycle or more is missing from the interval.
constexpr bool missesCycle(Nanoseconds interval, Nanoseconds cycle)
{
    return cycle > 0 && interval > cycle + cycle / 2;
}

} // namespace reprowire::analysis::someip
