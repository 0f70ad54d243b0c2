#pragma once

#include "core/net/packet.h"

namespace reprowire::transmit {

/// Where the headers of an Ethernet frame are. It serves code that changes a few bytes of many frames, for which the
/// composer's tree would be too slow.
struct FrameLayout {
    /// The frame must outlive `packet.payload`. The transport header of an IP fragment is not read.
    explicit FrameLayout(ByteView frame);

    bool isV4() const { return packet.etherType == net::etherTypeIpv4; }
    bool isTcp() const { return packet.flow.transport == net::Transport::Tcp; }
    bool hasTransport() const { return packet.flow.transport != net::Transport::None; }
    std::size_t checksumOffset() const { return transport + (isTcp() ? 16U : 6U); }

    /// Sets the IP length and the IPv4 header checksum of a frame that has these headers and no padding.
    void updateIpHeader(Bytes& frame) const;
    /// Also sets the UDP length, and the checksum of UDP or TCP.
    void updateHeaders(Bytes& frame) const;

    net::Packet packet;
    /// The offsets of the IP header, of the IP payload, and of the payload of UDP or TCP.
    std::size_t ip = 0;
    std::size_t transport = 0;
    std::size_t payload = 0;
};

/// RFC 1071. `sum` is added to the sum of the bytes.
u16 internetChecksum(ByteView bytes, u64 sum = 0);

template <class Number>
void storeBigEndian(Bytes& frame, std::size_t offset, Number value)
{
    boost::endian::endian_store<Number, sizeof value, boost::endian::order::big>(&frame[offset], value);
}

} // namespace reprowire::transmit
