#pragma once

#include "tests/support/traffic.h"

/// These functions write traffic in the formats of test bench loggers.
namespace reprowire::test {

struct BlfStyle {
    /// The containers are small, so that objects cross from one container into the next.
    std::size_t containerSize = 1000;
    bool compressed = true;
};

/// Alternates between both kinds of Ethernet object and between two channels, with other objects in between.
Bytes asBlf(const Traffic& traffic, const BlfStyle& style = {});
/// Each TECMP packet holds `framesInPacket` frames, and has the time of its last frame. The clock of the capture module
/// is behind by `lag`.
Traffic asTecmp(const Traffic& traffic, std::size_t framesInPacket, Nanoseconds lag = 0);

enum class ModuleFormat : u8 { Tecmp, AsamCmp };
/// A frame that has more than `segmentSize` bytes with its check sequence is split over several packets.
Traffic inSegments(const Traffic& traffic, ModuleFormat format, std::size_t segmentSize);

} // namespace reprowire::test
