#pragma once

#include "core/capture/frame.h"

#include <QString>

#include <random>

namespace reprowire::test {

struct TestFrame {
    Nanoseconds time = 0;
    Bytes data;
    /// Bytes that a snap length cut off.
    u32 missing = 0;
};

/// A capture of Ethernet frames to change or to write from scratch. Hosts are numbers in 192.0.2.0/24.
struct Traffic {
    static constexpr u8 multicast = 255;
    struct Port {
        u8 host;
        u16 number;
    };

    /// Through libpcap.
    static Traffic read(const QString& path);

    Traffic& udp(double seconds, Port from, Port to, ByteView payload);
    Traffic& tcp(double seconds, Port from, Port to, u32 sequence, ByteView payload, u8 flags = 0x18);
    /// As pcapng, in order of time.
    QString write(u64 drops = 0) const;

    std::vector<TestFrame> frames;
};

/// Flips, overwrites, cuts, inserts or repeats a few bytes.
void mutate(Bytes& bytes, std::mt19937& random);

} // namespace reprowire::test
