#pragma once

#include "core/analysis/evidence.h"

namespace reprowire::analysis {

/// What the capture can see. A finding about something that is missing holds only if it would have been seen.
struct Coverage {
    using Address = net::IpAddress;

    bool hasSpoken(const Address& host) const { return speakers.contains(host); }
    bool sawUnicast(const Address& from, const Address& to) const { return unicast.contains({from, to}); }

    /// The time of the first frame.
    Nanoseconds origin = 0;
    Period period{};
    u64 drops = 0;
    std::set<Address> speakers{};
    std::set<std::pair<Address, Address>> unicast{};
    bool sawMulticast = false;
};

} // namespace reprowire::analysis
