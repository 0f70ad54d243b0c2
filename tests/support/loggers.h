#pragma once

#include "tests/support/traffic.h"

/// Writes traffic as bench loggers do.
namespace reprowire::test {

struct BlfStyle {
    /// Objects straddle containers.
    std::size_t containerSize = 1000;
    bool compressed = true;
};

/// Uses both kinds of Ethernet object and two channels in turn, with other objects between them.
Bytes asBlf(const Traffic& traffic, const BlfStyle& encoding = {});
/// That many frames in each packet, which has the time of the last. The module's clock is behind by `lag`.
Traffic asTecmp(const Traffic& traffic, std::size_t framesInPacket, Nanoseconds lag = 0);

} // namespace reprowire::test
