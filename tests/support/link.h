#pragma once

#include "tests/support/traffic.h"

#include <functional>

namespace reprowire::test {

/// What two capture points would see of IPv4 traffic, if a link lay between one host and all others.
struct Link {
    /// Point 0 is at that host. The frames must be untagged.
    std::array<Traffic, 2> split(const Traffic& traffic) const;

    /// The last byte of the host's address.
    u8 host = 1;
    Nanoseconds delay = 2 * millisecond;
    /// The clock of point 1.
    Nanoseconds offset = 0;
    double drift = 0;
    /// It gets each frame's position in the traffic.
    std::function<bool(std::size_t position)> drops{};
};

/// Writes the traffic to a file of that name.
QString writeAs(const QString& name, const Traffic& traffic);

} // namespace reprowire::test
