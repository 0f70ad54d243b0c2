#pragma once

#include "core/net/address.h"
#include "core/wire/cursor.h"

#include <optional>

namespace reprowire::net {

struct Dissector;

struct Fragment {
    u32 id = 0;
    u32 offset = 0;
    bool more = false;
};

struct TcpHeader {
    u32 sequence = 0;
    bool syn = false;
    bool fin = false;
    bool reset = false;
    bool ack = false;
    /// The value on the wire, without the scale factor.
    u16 window = 0;

    /// The receiver's buffer is full. The window of a SYN, a FIN or a reset has no such meaning.
    bool hasZeroWindow() const { return window == 0 && !syn && !fin && !reset; }
};

/// What the walks of the lower layers learn about a frame.
struct Packet {
    /// The 48 bits of the Ethernet addresses; 0 for other link layers.
    u64 sourceMac = 0;
    u64 destinationMac = 0;
    u16 etherType = 0;
    /// The id in the innermost VLAN tag; 0 if there is no tag.
    u16 vlan = 0;
    bool isIp = false;
    u8 ipProtocol = 0;
    /// The Identification of IPv4; 0 for IPv6.
    u16 ipId = 0;
    u16 udpChecksum = 0;
    std::optional<Fragment> fragment{};
    /// Its transport is set once a whole UDP or TCP header has been read.
    Flow flow{};
    TcpHeader tcp{};
    /// The TCP segment repeats earlier sequence numbers. The walks only show this; the indexer finds it out.
    bool isRetransmission = false;
    /// The protocol of the payload, if it is one that has no rows of its own. The walks below do not set it.
    const Dissector* dissector = nullptr;
    /// The payload of the last layer that was walked.
    ByteView payload{};
    /// The number of bytes at the end of the payload that the snap length cut off.
    std::size_t missing = 0;
};

/// Walks the link layer and IP. `linkType` is a LINKTYPE_ number of the pcap formats.
void walkFrame(wire::Cursor& cursor, u16 linkType, Packet& packet);
/// Walks IPv4 or IPv6, as `packet.etherType` says.
void walkIp(wire::Cursor& cursor, Packet& packet);
/// Walks a UDP or TCP header at the start of an IP payload, which may have been reassembled.
void walkTransport(wire::Cursor& cursor, Packet& packet);

/// Walks the start of the IP packet that an ICMP error quotes. The flow has no transport if the ports are missing.
Flow walkQuotedPacket(wire::Cursor& cursor, u16 etherType);

/// Takes off the last four bytes of an Ethernet frame if they are its frame check sequence.
ByteView withoutCheckSequence(ByteView frame);

/// "02:00:00:00:00:01"
std::string macText(u64 mac);
/// Empty for a link type that is not read.
std::string_view linkTypeName(u16 linkType);
/// Empty if the number has no name here.
std::string_view etherTypeName(u16 etherType);
std::string_view ipProtocolName(u8 protocol);
/// One line for an IP packet that no dissector summarizes: its TCP flags, or the size of its payload.
std::string describeTransport(const Packet& packet);

/// The first words of the filter names of the fields that these walks report.
constexpr auto fieldPrefixes =
    std::to_array<std::string_view>({"eth", "vlan", "sll", "null", "ppi", "fpp", "ip", "ipv6", "udp", "tcp", "data"});

constexpr u16 ethernetLink = 1;
constexpr u16 etherTypeIpv4 = 0x0800;
constexpr u16 etherTypeIpv6 = 0x86DD;

/// The result is 0 unless there are exactly six bytes.
inline u64 macOf(ByteView bytes)
{
    return bytes.size() == 6 ? u64{load<u16>(bytes.data(), ByteOrder::Big)} << 32 | load<u32>(&bytes[2], ByteOrder::Big)
                             : 0;
}

/// Takes the next `size` bytes as the payload, as far as the capture has them.
inline void takePayload(const wire::Cursor& cursor, std::size_t size, Packet& packet)
{
    packet.payload = clip(cursor.unread(), 0, size);
    packet.missing = std::min(size - packet.payload.size(), cursor.missing());
}

} // namespace reprowire::net
