#pragma once

#include "core/util/bytes.h"

#include <cmath>

namespace reprowire::capture {

/// How the clock of one capture differs from a reference clock.
struct ClockCorrection {
    /// The reference clock's reading at the moment when this clock reads `time`.
    Nanoseconds corrected(Nanoseconds time) const
    {
        return time - offset - std::llround(drift * static_cast<double>(time - offset - at));
    }

    /// How far this clock is ahead when the reference clock reads `at`.
    Nanoseconds offset = 0;
    /// The seconds that it gains in each second.
    double drift = 0;
    Nanoseconds at = 0;
};

} // namespace reprowire::capture
