#pragma once

#include "core/analysis/evidence.h"

namespace reprowire::analysis::dds {

/// Finds steps in the offset between a writer's timestamps and capture time.
class ClockStepDetector {
public:
    void add(const Moment& at, Nanoseconds stamp, Nanoseconds threshold)
    {
        const Measurement now{at, stamp - at.time};
        if (m_stable && std::abs(now.offset - m_stable->offset) <= threshold) {
            m_stable = now;
            m_candidate.reset();
            return;
        }
        // Old samples come in a burst, in which the offset keeps changing. After a real step, the new offset is stable.
        constexpr Nanoseconds proof = 20 * millisecond;
        const Nanoseconds elapsed = m_candidate ? at.time - m_candidate->at.time : 0;
        if (!m_candidate ||
            std::abs(now.offset - m_candidate->offset) > std::min(std::max(elapsed, proof) / 2, threshold / 2)) {
            m_candidate = now;
        } else if (elapsed >= proof) {
            if (m_stable) {
                m_steps.add(m_stable->at, m_candidate->at);
                m_largest = std::max(m_largest, now.offset - m_stable->offset,
                                     [](i64 a, i64 b) { return std::abs(a) < std::abs(b); });
            }
            m_stable = now;
            m_candidate.reset();
        }
    }

    const Evidence& steps() const { return m_steps; }
    /// It is negative for a step back.
    Nanoseconds largest() const { return m_largest; }

private:
    struct Measurement {
        Moment at;
        Nanoseconds offset;
    };

    std::optional<Measurement> m_stable;
    std::optional<Measurement> m_candidate;
    Evidence m_steps;
    Nanoseconds m_largest = 0;
};

} // namespace reprowire::analysis::dds
