#pragma once

#include "core/util/bytes.h"

#include <chrono>

namespace reprowire::transmit {

/// The capture helper shares this, so it needs no Qt.

/// The same in every process of the machine.
inline Nanoseconds steadyNow()
{
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline Nanoseconds wallNow()
{
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// A sleep can end this late, so the last stretch before a deadline is spent awake.
constexpr Nanoseconds wakeMargin = 300'000;

inline void spinUntil(Nanoseconds steady)
{
    while (steadyNow() < steady) {
    }
}

} // namespace reprowire::transmit
