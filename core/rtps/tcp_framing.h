#pragma once

#include "core/net/tcp_stream.h"

/// RTPS over TCP has two framings. Fast DDS puts its own header before each message. Cyclone DDS and RTPS 2.5 give the
/// message length in the first submessage.
namespace reprowire::rtps {

constexpr std::size_t fastDdsHeaderSize = 14;

net::Framer::Probe probeStream(ByteView head);
bool hasFastDdsHeader(ByteView unit);

struct FastDdsHeader {
    u32 length = 0;
    u16 logicalPort = 0;

    bool isControl() const { return logicalPort == 0; }
};
FastDdsHeader walkFastDdsHeader(wire::Cursor& cursor);

} // namespace reprowire::rtps
