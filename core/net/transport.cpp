#include "core/net/packet.h"

#include "core/net/computed.h"
#include "core/util/text.h"
#include "core/wire/fixed_part.h"

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

const Group udp{"udp", "UDP"};
const U16 udpSource{"udp.srcport", "Source port", Unsigned, {.alias = "udp.port", .caption = Caption::From}};
const U16 udpDestination{
    "udp.dstport", "Destination port", Unsigned, {.alias = "udp.port", .caption = Caption::Summary}};
const U16 udpLength{"udp.length", "Length", Unsigned, {.derived = Derived::Rule, .compute = sizeFromHeader}};
const U16 udpChecksum{"udp.checksum", "Checksum", Hex, {.derived = Derived::Checksum, .compute = udpChecksumOf}};
const GeneratedField udpPayload{"udp.payload", "Payload", Blob};

void walkUdp(Cursor& cursor, Packet& packet)
{
    constexpr std::size_t headerSize = 8;
    const auto group = cursor.group(udp);
    u16 length = 0;
    walkFixedPart<headerSize>(cursor, ByteOrder::Big, [&](auto& header) {
        packet.flow.source.port = header.read(udpSource);
        packet.flow.destination.port = header.read(udpDestination);
        length = header.read(udpLength);
        packet.udpChecksum = header.read(udpChecksum);
    });
    if (cursor.failed())
        return;
    const std::size_t carried = cursor.remaining() + cursor.missing();
    const bool fits = length >= headerSize && length - headerSize <= carried;
    cursor.expect(fits || length == 0, udpLength,
                  "The length does not fit the IP packet, so a host drops this datagram");
    packet.flow.transport = Transport::Udp;
    takePayload(cursor, fits ? length - headerSize : carried, packet);
    cursor.addGenerated(udpPayload, packet.payload);
}

const Group tcp{"tcp", "TCP"};
const U16 tcpSource{"tcp.srcport", "Source port", Unsigned, {.alias = "tcp.port", .caption = Caption::From}};
const U16 tcpDestination{
    "tcp.dstport", "Destination port", Unsigned, {.alias = "tcp.port", .caption = Caption::Summary}};
const U32 sequence{"tcp.seq_raw", "Sequence number"};
const U32 acknowledgement{"tcp.ack_raw", "Acknowledgement number"};
const Bits headerLength{"tcp.hdr_len", "Header length", 0xF0, Unsigned, {}, 2};
const U8 dataOffset{"tcp.data_offset", "Data offset", Hex, {.bits = {&headerLength}, .initial = 0x50}};
const Bits urgent{"tcp.flags.urg", "URG", 0x20};
const Bits ack{"tcp.flags.ack", "ACK", 0x10};
const Bits push{"tcp.flags.push", "PSH", 0x08};
const Bits reset{"tcp.flags.reset", "RST", 0x04};
const Bits syn{"tcp.flags.syn", "SYN", 0x02};
const Bits fin{"tcp.flags.fin", "FIN", 0x01};
const U8 flags{"tcp.flags", "Flags", Hex, {.bits = {&urgent, &ack, &push, &reset, &syn, &fin}, .initial = 0x18}};
const U16 window{"tcp.window_size_value", "Window", Unsigned, {.initial = UINT16_MAX}};
const U16 tcpChecksum{"tcp.checksum", "Checksum", Hex, {.derived = Derived::Checksum, .compute = tcpChecksumOf}};
const U16 urgentPointer{"tcp.urgent_pointer", "Urgent pointer"};
const Octets options{"tcp.options", "Options"};
const GeneratedField segmentLength{"tcp.len", "Segment length", Unsigned};
const GeneratedField zeroWindow{"tcp.analysis.zero_window", "Zero window", Flag};
const GeneratedField retransmission{"tcp.analysis.retransmission", "Retransmission", Flag};
const GeneratedField tcpPayload{"tcp.payload", "Payload", Blob};

void walkTcp(Cursor& cursor, Packet& packet)
{
    constexpr u32 fixedSize = 20;
    const auto group = cursor.group(tcp);
    packet.flow.source.port = cursor.read(tcpSource);
    packet.flow.destination.port = cursor.read(tcpDestination);
    const u32 number = cursor.read(sequence);
    cursor.read(acknowledgement);
    const u32 headerSize = headerLength.of(cursor.read(dataOffset));
    cursor.require(headerSize >= fixedSize, dataOffset, "A TCP header has at least 20 bytes");
    const u8 set = cursor.read(flags);
    const u16 windowSize = cursor.read(window);
    cursor.read(tcpChecksum);
    cursor.read(urgentPointer);
    if (headerSize > fixedSize)
        cursor.read(options, headerSize - fixedSize);
    if (cursor.failed() || headerSize < fixedSize)
        return;
    packet.flow.transport = Transport::Tcp;
    packet.tcp = {number, syn.in(set), fin.in(set), reset.in(set), ack.in(set), windowSize};
    takePayload(cursor, cursor.remaining() + cursor.missing(), packet);
    cursor.addGenerated(segmentLength, packet.payload.size() + packet.missing);
    if (packet.tcp.hasZeroWindow())
        cursor.addGenerated(zeroWindow, 1);
    if (packet.isRetransmission)
        cursor.addGenerated(retransmission, 1);
    if (!packet.payload.empty())
        cursor.addGenerated(tcpPayload, packet.payload);
}

} // namespace

void walkTransport(Cursor& cursor, Packet& packet)
{
    if (packet.ipProtocol == static_cast<u8>(Transport::Udp))
        walkUdp(cursor, packet);
    else if (packet.ipProtocol == static_cast<u8>(Transport::Tcp))
        walkTcp(cursor, packet);
}

Flow walkQuotedPacket(Cursor& cursor, u16 etherType)
{
    constexpr std::size_t portsSize = 4;
    Packet quoted{.etherType = etherType};
    if (cursor.remaining() < (etherType == etherTypeIpv4 ? 20U : 40U))
        return {};
    walkIp(cursor, quoted);
    // The quote may end after eight bytes of the payload, so the lengths in its headers cannot be checked.
    const bool isUdp = quoted.ipProtocol == static_cast<u8>(Transport::Udp);
    if (!quoted.isIp || (quoted.fragment && quoted.fragment->offset > 0) || cursor.remaining() < portsSize ||
        (!isUdp && quoted.ipProtocol != static_cast<u8>(Transport::Tcp)))
        return quoted.flow;
    const auto group = cursor.group(isUdp ? udp : tcp);
    quoted.flow.source.port = cursor.read(isUdp ? udpSource : tcpSource);
    quoted.flow.destination.port = cursor.read(isUdp ? udpDestination : tcpDestination);
    quoted.flow.transport = Transport{quoted.ipProtocol};
    return quoted.flow;
}

std::string describeTransport(const Packet& packet)
{
    const std::string size = counted(packet.payload.size() + packet.missing, "byte");
    if (packet.flow.transport != Transport::Tcp)
        return size;
    const std::string again = packet.isRetransmission ? " [retransmission]" : "";
    if (packet.tcp.syn)
        return (packet.tcp.ack ? "SYN, ACK" : "SYN") + again;
    if (packet.tcp.fin)
        return "FIN" + again;
    if (packet.tcp.reset)
        return "RST";
    if (packet.tcp.hasZeroWindow())
        return "Zero window";
    return packet.payload.empty() ? "ACK" : size + again;
}

} // namespace reprowire::net
