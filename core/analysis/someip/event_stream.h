#pragma once

#include "core/analysis/lane.h"
#include "core/analysis/meter.h"
#include "core/analysis/someip/session_ledger.h"
#include "core/someip/message.h"

namespace reprowire::analysis::someip {

// Inside `analysis`, the name `someip` means this namespace, so it must also offer the protocol's own names.
using namespace reprowire::someip;

/// A stretch between two messages of an event that may hide a loss or a stall.
struct Pause {
    Moment before{};
    Moment after{};
    /// Of the message before.
    u16 session = 0;
    i64 skipped = 0;
    /// The cycle just before: 0 if there was none, and unknown at the start of the stream.
    std::optional<Nanoseconds> cycle{};
    /// The skipped ids that no other event used; worked out once those have had time to come.
    std::optional<RangeSet> unused{};
    /// Skipped ids that came after all.
    RangeSet late{};

    Period period() const { return {before.time, after.time}; }
};

/// Follows one event on its way to one destination.
class EventStream {
public:
    /// `number` is the same for all destinations of the event, and never 0.
    EventStream(const net::Flow& route, u32 number, SessionLedger& ledger)
        : flow(route), m_number(number), m_ledger(ledger)
    {
    }

    /// True if a pause ends here.
    bool add(const Moment& at, const someip::Message& message);
    RangeSet unusedIn(const Pause& pause) const;

    bool isCyclic() const { return m_intervals >= 5 && m_steady * 10 >= m_intervals * 6; }
    /// Whether skipped ids are its own, whatever other events have used.
    bool countsAlone() const { return m_ledger.collides(m_number) && m_skipsInTime == 0; }
    bool skipsRarely() const { return m_intervals >= 8 && m_skips * 5 <= m_intervals; }
    bool hasSessions() const { return m_session != 0; }

    const net::Flow flow;
    Track track;
    Meter meter;
    std::vector<Pause> pauses;

private:
    bool advance(const Moment& at, u16 session);
    bool fillsHole(u16 session);
    void learnCycle(Nanoseconds interval);

    u32 m_number;
    SessionLedger& m_ledger;
    std::optional<Moment> m_last;
    u16 m_session = 0;
    bool m_segmented = false;
    bool m_follows = true;

    u64 m_intervals = 0;
    /// Intervals that are about as long as the one before.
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
