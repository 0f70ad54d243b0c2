#pragma once

#include "core/net/address.h"
#include "core/wire/cursor.h"

#include <optional>

namespace reprowire::net {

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
};

/// What the walks of the lower layers learn about a frame.
struct Packet {
    u16 etherType = 0;
    /// The innermost tag; 0 if there is none.
    u16 vlan = 0;
    bool isIp = false;
    u8 ipProtocol = 0;
    /// 0 for IPv6.
    u16 ipId = 0;
    std::optional<Fragment> fragment{};
    /// Its transport is set once a whole UDP or TCP header has been read.
    Flow flow{};
    TcpHeader tcp{};
    u8 icmpType = 0;
    u8 icmpCode = 0;
    /// What the last layer walked carries, and how many more bytes of it the capture did not keep.
    ByteView payload{};
    std::size_t missing = 0;
};

/// Walks the link layer and IP. `linkType` is a LINKTYPE_ number of the pcap formats.
void walkFrame(wire::Cursor& cursor, u16 linkType, Packet& packet);
/// Walks IPv4 or IPv6, as `packet.etherType` says.
void walkIp(wire::Cursor& cursor, Packet& packet);
/// Walks the header at the start of an IP payload, which may have been reassembled.
void walkTransport(wire::Cursor& cursor, Packet& packet);

/// Empty for a link type that is not read.
std::string_view linkTypeName(u16 linkType);
/// Empty if the number has no name here.
std::string_view etherTypeName(u16 etherType);
std::string_view ipProtocolName(u8 protocol);
/// One line for a UDP, TCP or ICMP packet.
std::string describeTransport(const Packet& packet);

/// The first words of the filter names of the fields that these walks report.
constexpr auto fieldPrefixes = std::to_array<std::string_view>(
    {"eth", "vlan", "sll", "null", "ppi", "ip", "ipv6", "udp", "tcp", "icmp", "icmpv6", "data"});

constexpr u16 ethernetLink = 1;
constexpr u16 etherTypeIpv4 = 0x0800;
constexpr u16 etherTypeIpv6 = 0x86DD;
constexpr u8 icmpProtocol = 1;
constexpr u8 icmpv6Protocol = 58;

/// Takes the next `size` bytes as the payload, as far as the capture has them.
inline void takePayload(const wire::Cursor& cursor, std::size_t size, Packet& packet)
{
    packet.payload = clip(cursor.unread(), 0, size);
    packet.missing = std::min(size - packet.payload.size(), cursor.missing());
}

} // namespace reprowire::net
