#pragma once

#include "core/transmit/schedule.h"

#include <atomic>

namespace reprowire::transmit {

/// Writes the packets as pcapng, each stamped with its time from `start`, and gives their number.
Result<u64> writeCapture(Schedule& schedule, Nanoseconds start, const std::string& path,
                         const std::atomic<bool>& cancel = false);

} // namespace reprowire::transmit
