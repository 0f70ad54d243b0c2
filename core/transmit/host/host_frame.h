#pragma once

#include "core/net/control_message.h"
#include "core/net/packet.h"

namespace reprowire::transmit {

/// An Ethernet frame with what a host needs to know about it. It refers to the frame's bytes.
struct HostFrame {
    explicit HostFrame(ByteView frame);

    /// Whether the frame says that its sender has this address.
    bool claims(const net::IpAddress& address) const;
    /// The frame as lwIP needs it.
    Bytes withoutTag() const;

    ByteView bytes;
    /// The flow has ports also in the first fragment of a datagram. The payload is that of IP.
    net::Packet packet;
    std::optional<net::AddressResolution> resolution;
    std::size_t tagCount = 0;
};

/// Inserts an IEEE 802.1Q tag.
Bytes withTag(ByteView frame, u16 vlan, u8 priority);

} // namespace reprowire::transmit
