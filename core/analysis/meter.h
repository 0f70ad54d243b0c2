#pragma once

#include "core/analysis/evidence.h"
#include "core/analysis/property.h"

namespace reprowire::analysis {

/// Measures a stream.
class Meter {
public:
    /// `follows` is false after a hole, whose pause says nothing about the cycle.
    void add(Nanoseconds time, u64 bytes, bool follows = true)
    {
        if (m_count++ == 0)
            m_period.begin = time;
        else if (follows)
            m_cycle.add(time - m_period.end);
        m_period.end = time;
        m_bytes += bytes;
    }
    /// A message that comes out of turn.
    void addLate(u64 bytes)
    {
        ++m_count;
        m_bytes += bytes;
    }

    u64 count() const { return m_count; }
    /// The median.
    Nanoseconds cycle() const { return m_cycle.percentile(0.5); }
    /// Count, rate, bandwidth, cycle time and jitter.
    void describe(Properties& properties) const;
    /// "120 samples, 20 Hz"
    std::string brief(std::string_view noun) const;

private:
    std::optional<double> rate() const;

    u64 m_count = 0;
    u64 m_bytes = 0;
    Period m_period;
    Distribution m_cycle;
};

} // namespace reprowire::analysis
