#pragma once

#include "core/capture/frame.h"

#include <QString>

#include <random>

namespace reprowire::test {

struct TestFrame {
    Nanoseconds time = 0;
    Bytes data;
    /// The number of bytes that a snap length cut off.
    u32 missing = 0;
};

/// A list of Ethernet frames, which a test reads from a capture or builds itself. Host n has the address 192.0.2.n.
struct Traffic {
    static constexpr u8 multicast = 255;
    struct Port {
        u8 host;
        u16 number;
    };

    /// Reads a capture with libpcap, so that the result does not depend on our own reader.
    static Traffic read(const QString& path);

    Traffic& udp(double seconds, Port from, Port to, ByteView payload);
    Traffic& tcp(double seconds, Port from, Port to, u32 sequence, ByteView payload, u8 flags = 0x18);
    /// Writes the frames as pcapng, sorted by time, and returns the path.
    QString write(u64 drops = 0) const;
    /// The same, but the frames stay in the order of the list.
    QString writeUnsorted(u64 drops = 0) const;

    std::vector<TestFrame> frames;
};

/// Flips, overwrites, removes or inserts a few bytes, or cuts off the end.
void mutate(Bytes& bytes, std::mt19937& random);

} // namespace reprowire::test
