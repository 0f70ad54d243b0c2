#pragma once

#include "core/net/dissector.h"

#include <map>

namespace reprowire::net {

/// Converts the times of capture modules to the capture's clock. A module that is not synchronized counts from its own
/// start, so its frames would seem to be years apart from the others.
class ModuleClocks {
public:
    /// What to add to the times of a packet's frames. `last` is the last of those frames, and `arrival` is the time at
    /// which the packet was captured.
    Nanoseconds shiftFor(const Dissector& protocol, const InnerFrame& last, Nanoseconds arrival)
    {
        // A module holds frames back to fill its packets, but for less than this.
        constexpr Nanoseconds longestDelay = 2 * second;
        Nanoseconds& shift = m_shifts[{protocol.name, last.device}];
        const Nanoseconds needed = arrival - last.time;
        if (needed > shift + longestDelay || needed < shift - longestDelay)
            shift = needed;
        return shift;
    }

private:
    /// By protocol and device.
    std::map<std::pair<std::string_view, u32>, Nanoseconds> m_shifts;
};

} // namespace reprowire::net
