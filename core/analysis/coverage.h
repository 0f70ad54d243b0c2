#pragma once

#include "core/analysis/evidence.h"

namespace reprowire::analysis {

/// Which traffic the capture sees. A missing message is a fault only if the capture would have seen that message.
struct Coverage {
    using Address = net::IpAddress;

    bool sawFramesFrom(const Address& host) const { return senders.contains(host); }
    bool sawUnicast(const Address& from, const Address& to) const { return unicast.contains({from, to}); }

    /// The time of the first frame.
    Nanoseconds origin = 0;
    Period period{};
    u64 drops = 0;
    std::set<Address> senders{};
    std::set<std::pair<Address, Address>> unicast{};
    bool sawMulticast = false;
};

} // namespace reprowire::analysis
