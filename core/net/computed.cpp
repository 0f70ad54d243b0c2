#include "core/net/computed.h"

#include "core/net/address.h"
#include "core/wire/tree.h"

namespace reprowire::net {

u64 sumOf(ByteView bytes)
{
    u64 sum = 0;
    for (; bytes.size() >= 4; bytes = bytes.subspan(4))
        sum += load<u32>(bytes.data(), ByteOrder::Big);
    for (std::size_t i = 0; i < bytes.size(); ++i)
        sum += u64{bytes[i]} << (i % 2 ? 0 : 8);
    return sum;
}

u64 checksumFrom(u64 sum)
{
    while (sum >> 16)
        sum = (sum & UINT16_MAX) + (sum >> 16);
    return ~sum & UINT16_MAX;
}

u64 pseudoHeaderSum(const IpAddress& source, const IpAddress& destination, u8 protocol, u64 length)
{
    // The IPv6-mapped form of an IPv4 address adds the word 0xFFFF, which does not change this kind of sum.
    return sumOf(source.octets()) + sumOf(destination.octets()) + protocol + length;
}

bool isOffloadedChecksum(u16 checksum, u64 pseudoHeader, u64 length)
{
    // With segmentation offload, and on Windows, the partial sum lacks the length.
    const u64 inverted = ~checksum & UINT16_MAX;
    return inverted == checksumFrom(pseudoHeader) || inverted == checksumFrom(pseudoHeader - length);
}

u64 macOfGroup(const IpAddress& group)
{
    return group.isV4() ? 0x0100'5E00'0000 | (group.low & 0x7FFFFF) : 0x3333'0000'0000 | (group.low & UINT32_MAX);
}

namespace {

u64 transportChecksum(const wire::NodeContext& context, Transport transport)
{
    const ByteView segment = clip(context.bytes, context.parent->node.offset);
    u64 sum = sumOf(segment) + segment.size() + static_cast<u64>(transport);
    // The pseudo-header needs the source and the destination, and the headers hold no other IP address.
    for (const wire::Node& header : context.root().children) {
        for (const wire::Node& node : header.children) {
            if (node.field->type == wire::FieldType::Ipv4 || node.field->type == wire::FieldType::Ipv6)
                sum += node.bits + sumOf(node.bytes);
        }
    }
    return checksumFrom(sum);
}

} // namespace

Result<wire::OwnedValue> sizeFromHeader(const wire::NodeContext& context)
{
    const auto size = static_cast<i64>(context.root().size - context.parent->node.offset);
    return wire::OwnedValue{static_cast<u64>(std::max<i64>(size + context.node.field->traits.sizeOffset, 0))};
}

Result<wire::OwnedValue> headerChecksum(const wire::NodeContext& context)
{
    return wire::OwnedValue{
        checksumFrom(sumOf(clip(context.bytes, context.parent->node.offset, context.parent->node.size)))};
}

Result<wire::OwnedValue> udpChecksumOf(const wire::NodeContext& context)
{
    // In UDP, a checksum of 0 means that the sender has computed none.
    const u64 checksum = transportChecksum(context, Transport::Udp);
    return wire::OwnedValue{checksum ? checksum : UINT16_MAX};
}

Result<wire::OwnedValue> tcpChecksumOf(const wire::NodeContext& context)
{
    return wire::OwnedValue{transportChecksum(context, Transport::Tcp)};
}

ChecksumVerdict judgeUdpChecksum(const Packet& packet)
{
    constexpr std::size_t headerSize = 8;
    if (packet.missing > 0 || packet.udpChecksum == 0)
        return ChecksumVerdict::Unknown;
    const Flow& flow = packet.flow;
    const u64 length = packet.payload.size() + headerSize;
    const u64 pseudoHeader =
        pseudoHeaderSum(flow.source.address, flow.destination.address, static_cast<u8>(Transport::Udp), length);
    if (checksumFrom(pseudoHeader + flow.source.port + flow.destination.port + length + packet.udpChecksum +
                     sumOf(packet.payload)) == 0)
        return ChecksumVerdict::Right;
    return isOffloadedChecksum(packet.udpChecksum, pseudoHeader, length) ? ChecksumVerdict::Offloaded
                                                                         : ChecksumVerdict::Wrong;
}

} // namespace reprowire::net
