#pragma once

#include "core/analysis/distribution.h"
#include "core/analysis/records.h"

namespace reprowire::analysis {

/// Measures the count, rate and cycle time of a stream.
class Meter {
public:
    /// `follows` is false for the first message after a loss, since that interval says nothing about the cycle.
    void add(Nanoseconds time, u64 bytes, bool follows = true)
    {
        if (m_count++ == 0)
            m_period.begin = time;
        else if (follows)
            m_cycle.add(time - m_period.end);
        m_period.end = time;
        m_bytes += bytes;
    }
    /// Counts a message that arrives out of order.
    void addLate(u64 bytes)
    {
        ++m_count;
        m_bytes += bytes;
    }

    u64 count() const { return m_count; }
    /// The median interval, or 0 if there is none.
    Nanoseconds cycle() const { return m_cycle.percentile(0.5).value_or(0); }
    StreamFigures figures() const;

private:
    u64 m_count = 0;
    u64 m_bytes = 0;
    Period m_period;
    Distribution m_cycle;
};

CallFigures callFiguresOf(const Distribution& responseTime, u64 failed, u64 unanswered);

} // namespace reprowire::analysis
