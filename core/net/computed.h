#pragma once

#include "core/net/packet.h"

namespace reprowire::net {

/// The two halves of RFC 1071. Sums of parts that start at even offsets can be added.
u64 sumOf(ByteView bytes);
u64 checksumFrom(u64 sum);

/// The sum of the pseudo-header of UDP, TCP or ICMPv6.
u64 pseudoHeaderSum(const IpAddress& source, const IpAddress& destination, u8 protocol, u64 length);
/// Whether the checksum is the sum of the pseudo-header alone, which a host leaves for its interface to complete.
bool isOffloadedChecksum(u16 checksum, u64 pseudoHeader, u64 length);

/// The MAC address of an IP multicast group.
u64 macOfGroup(const IpAddress& group);

/// The lengths and checksums of IP, UDP and TCP, in a tree of one frame.

/// The size from the start of the field's header to the end of the frame, plus the field's `sizeOffset`.
Result<wire::OwnedValue> sizeFromHeader(const wire::NodeContext& context);
Result<wire::OwnedValue> headerChecksum(const wire::NodeContext& context);
Result<wire::OwnedValue> udpChecksumOf(const wire::NodeContext& context);
Result<wire::OwnedValue> tcpChecksumOf(const wire::NodeContext& context);

enum class ChecksumVerdict : u8 {
    /// The datagram is cut, or has no checksum.
    Unknown,
    Right,
    /// See `isOffloadedChecksum`.
    Offloaded,
    Wrong,
};
ChecksumVerdict judgeUdpChecksum(const Packet& packet);

} // namespace reprowire::net
