#pragma once

#include "core/util/bytes.h"

#include <chrono>

namespace reprowire::transmit {

// The capture helper includes this file too, so it must not use Qt.

/// A monotonic time that is the same in every process of the machine. All timeouts use it.
inline Nanoseconds steadyNow()
{
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The time of day, for timestamps only. It can jump.
inline Nanoseconds wallNow()
{
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// A sleep can end this late, so the thread spins for this long before a deadline.
constexpr Nanoseconds wakeMargin = 300'000;

inline void spinUntil(Nanoseconds steady)
{
    while (steadyNow() < steady) {
    }
}

} // namespace reprowire::transmit
