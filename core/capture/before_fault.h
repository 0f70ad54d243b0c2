#pragma once

#include "core/capture/frame.h"

namespace reprowire::capture {

/// A bridge records each frame that a fault affects also as it has arrived, on an interface whose name ends like this.
/// The receiver has not seen that frame, so it is shown but not analysed.
constexpr std::string_view beforeFaultSuffix = " (before faults)";

inline bool isBeforeFaults(const Interface& interface)
{
    return interface.name.ends_with(beforeFaultSuffix);
}

} // namespace reprowire::capture
