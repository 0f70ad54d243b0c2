#include "core/net/packet.h"

#include "core/net/computed.h"
#include "core/util/text.h"

namespace reprowire::net {
namespace {

using namespace wire;
using enum Type;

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
    packet.flow.source.port = cursor.read(udpSource);
    packet.flow.destination.port = cursor.read(udpDestination);
    const u16 length = cursor.read(udpLength);
    cursor.read(udpChecksum);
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
    cursor.read(window);
    cursor.read(tcpChecksum);
    cursor.read(urgentPointer);
    if (headerSize > fixedSize)
        cursor.read(options, headerSize - fixedSize);
    if (cursor.failed() || headerSize < fixedSize)
        return;
    packet.flow.transport = Transport::Tcp;
    packet.tcp = {number, syn.in(set), fin.in(set), reset.in(set)};
    takePayload(cursor, cursor.remaining() + cursor.missing(), packet);
    cursor.addGenerated(segmentLength, packet.payload.size() + packet.missing);
    if (!packet.payload.empty())
        cursor.addGenerated(tcpPayload, packet.payload);
}

struct IcmpFields {
    Group group;
    U8 type;
    U8 code;
    U16 checksum;
    u8 unreachable;
    u8 portUnreachable;
};

const IcmpFields icmp{{"icmp", "ICMP"},
                      {"icmp.type",
                       "Type",
                       Unsigned,
                       {.names = {{0, "Echo reply"},
                                  {3, "Destination unreachable"},
                                  {5, "Redirect"},
                                  {8, "Echo request"},
                                  {11, "Time exceeded"}},
                        .caption = Caption::Summary}},
                      {"icmp.code", "Code"},
                      {"icmp.checksum", "Checksum", Hex},
                      3,
                      3};

const IcmpFields icmpv6{{"icmpv6", "ICMPv6"},
                        {"icmpv6.type",
                         "Type",
                         Unsigned,
                         {.names = {{1, "Destination unreachable"},
                                    {2, "Packet too big"},
                                    {3, "Time exceeded"},
                                    {128, "Echo request"},
                                    {129, "Echo reply"},
                                    {133, "Router solicitation"},
                                    {134, "Router advertisement"},
                                    {135, "Neighbour solicitation"},
                                    {136, "Neighbour advertisement"},
                                    {143, "Multicast listener report"}},
                          .caption = Caption::Summary}},
                        {"icmpv6.code", "Code"},
                        {"icmpv6.checksum", "Checksum", Hex},
                        1,
                        4};

const IcmpFields* icmpFieldsOf(const Packet& packet)
{
    return packet.ipProtocol == icmpProtocol ? &icmp : packet.ipProtocol == icmpv6Protocol ? &icmpv6 : nullptr;
}

void walkIcmp(Cursor& cursor, const IcmpFields& fields, Packet& packet)
{
    const auto group = cursor.group(fields.group);
    packet.icmpType = cursor.read(fields.type);
    packet.icmpCode = cursor.read(fields.code);
    cursor.read(fields.checksum);
    packet.payload = cursor.unread();
}

} // namespace

void walkTransport(Cursor& cursor, Packet& packet)
{
    if (packet.ipProtocol == static_cast<u8>(Transport::Udp))
        walkUdp(cursor, packet);
    else if (packet.ipProtocol == static_cast<u8>(Transport::Tcp))
        walkTcp(cursor, packet);
    else if (const IcmpFields* fields = icmpFieldsOf(packet))
        walkIcmp(cursor, *fields, packet);
}

std::string describeTransport(const Packet& packet)
{
    if (const IcmpFields* fields = icmpFieldsOf(packet)) {
        if (packet.icmpType == fields->unreachable && packet.icmpCode == fields->portUnreachable)
            return "Port unreachable";
        const std::string_view name = fields->type.nameOf(packet.icmpType);
        return name.empty() ? fmt::format("Type {}", packet.icmpType) : std::string(name);
    }
    const std::string size = counted(packet.payload.size() + packet.missing, "byte");
    if (packet.flow.transport != Transport::Tcp)
        return size;
    if (const TcpHeader& header = packet.tcp; header.syn || header.fin || header.reset)
        return header.syn ? "SYN" : header.fin ? "FIN" : "RST";
    return packet.payload.empty() ? "ACK" : size;
}

} // namespace reprowire::net
