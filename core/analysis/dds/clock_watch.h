#pragma once

#include "core/analysis/evidence.h"

namespace reprowire::analysis::dds {

/// Finds steps in the offset between a writer's timestamps and capture time.
class ClockWatch {
public:
    void add(const Moment& at, Nanoseconds stamp, Nanoseconds threshold)
    {
        const Reading now{at, stamp - at.time};
        if (m_settled && std::abs(now.offset - m_settled->offset) <= threshold) {
            m_settled = now;
            m_candidate.reset();
            return;
        }
        // Old samples come in a burst, whose stamps run much faster than capture time. A new offset holds steady.
        constexpr Nanoseconds proof = 20 * millisecond;
        const Nanoseconds elapsed = m_candidate ? at.time - m_candidate->at.time : 0;
        if (!m_candidate ||
            std::abs(now.offset - m_candidate->offset) > std::min(std::max(elapsed, proof) / 2, threshold / 2)) {
            m_candidate = now;
        } else if (elapsed >= proof) {
            if (m_settled) {
                steps.add(m_settled->at, m_candidate->at);
                largest = std::max(largest, now.offset - m_settled->offset,
                                   [](i64 a, i64 b) { return std::abs(a) < std::abs(b); });
            }
            m_settled = now;
            m_candidate.reset();
        }
    }

    Evidence steps;
    /// Negative for a step back.
    Nanoseconds largest = 0;

private:
    struct Reading {
        Moment at;
        Nanoseconds offset;
    };

    std::optional<Reading> m_settled;
    std::optional<Reading> m_candidate;
};

} // namespace reprowire::analysis::dds
