#include "core/net/computed.h"
#include "core/net/dissector.h"
#include "core/wire/fixed_part.h"

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

enum Extension : u8 { hopByHop = 0, routing = 43, fragmentHeader = 44, authentication = 51, destinationOptions = 60 };

const ValueNames protocols = withDissectorNames(Selector::IpProtocol, {{hopByHop, "Hop-by-hop options"},
                                                                       {2, "IGMP"},
                                                                       {6, "TCP"},
                                                                       {17, "UDP"},
                                                                       {routing, "Routing"},
                                                                       {fragmentHeader, "Fragment"},
                                                                       {47, "GRE"},
                                                                       {50, "ESP"},
                                                                       {authentication, "AH"},
                                                                       {destinationOptions, "Destination options"},
                                                                       {132, "SCTP"}});

const Traits nextProtocol{.names = protocols, .affectsLayout = true, .initial = static_cast<u8>(Transport::Udp)};

const Group ipv4{"ip", "IPv4"};
const Bits version{"ip.version", "Version", 0xF0, Unsigned};
const Bits headerLength{"ip.hdr_len", "Header length", 0x0F, Unsigned, {}, 2};
const U8 versionAndLength{
    "ip.version_hdr_len", "Version and header length", Hex, {.bits = {&version, &headerLength}, .initial = 0x45}};
const Bits codePoint{"ip.dsfield.dscp", "Code point", 0xFC, Unsigned};
const Bits congestion{"ip.dsfield.ecn", "Congestion notification", 0x03, Unsigned};
const U8 services{"ip.dsfield", "Differentiated services", Hex, {.bits = {&codePoint, &congestion}}};
const U16 totalLength{"ip.len", "Total length", Unsigned, {.derived = Derived::Rule, .compute = sizeFromHeader}};
const U16 identification{"ip.id", "Identification", Hex};
const Bits dontFragment{"ip.flags.df", "Don't fragment", 0x4000};
const Bits moreFragments{"ip.flags.mf", "More fragments", 0x2000};
const Bits fragmentOffset{"ip.frag_offset", "Fragment offset (8-byte units)", 0x1FFF, Unsigned};
const U16 fragmentation{
    "ip.fragmentation", "Flags and offset", Hex, {.bits = {&dontFragment, &moreFragments, &fragmentOffset}}};
const GeneratedField flagBits{"ip.flags", "Flags", Hex};
const U8 timeToLive{"ip.ttl", "Time to live", Unsigned, {.initial = 64}};
const U8 protocol{"ip.proto", "Protocol", Unsigned, nextProtocol};
const U16 checksum{"ip.checksum", "Header checksum", Hex, {.derived = Derived::Checksum, .compute = headerChecksum}};
const U32 source{"ip.src", "Source", Ipv4, {.alias = "ip.addr", .caption = Caption::From}};
const U32 destination{"ip.dst", "Destination", Ipv4, {.alias = "ip.addr", .caption = Caption::Summary}};
const Octets options{"ip.options", "Options"};

void walkIpv4(Cursor& cursor, Packet& packet)
{
    constexpr u32 fixedSize = 20;
    const auto group = cursor.group(ipv4);
    u32 headerSize = 0;
    u16 total = 0;
    u16 word = 0;
    walkFixedPart<fixedSize>(cursor, ByteOrder::Big, [&](auto& header) {
        const u8 first = header.read(versionAndLength);
        headerSize = headerLength.of(first);
        header.require(version.of(first) == 4 && headerSize >= fixedSize, versionAndLength,
                       "An IPv4 header has version 4 and at least 20 bytes");
        header.read(services);
        total = header.read(totalLength);
        header.require(total == 0 || total >= headerSize, totalLength, "The total length must cover the header");
        packet.ipId = header.read(identification);
        word = header.read(fragmentation);
        if (cursor.asksFor(flagBits))
            cursor.addGenerated(flagBits, u64{word} >> 13);
        header.read(timeToLive);
        packet.ipProtocol = header.read(protocol);
        header.read(checksum);
        packet.flow.source.address = IpAddress::v4(header.read(source));
        packet.flow.destination.address = IpAddress::v4(header.read(destination));
    });
    if (headerSize > fixedSize)
        cursor.read(options, headerSize - fixedSize);
    if (cursor.failed() || cursor.errorCount() > 0)
        return;

    packet.isIp = true;
    if (moreFragments.in(word) || fragmentOffset.in(word))
        packet.fragment = {packet.ipId, fragmentOffset.of(word) * 8, moreFragments.in(word)};
    // Segmentation offload leaves the length 0.
    takePayload(cursor, total ? total - headerSize : cursor.remaining() + cursor.missing(), packet);
}

const Group ipv6{"ipv6", "IPv6"};
const Bits version6{"ipv6.version", "Version", 0xF0000000, Unsigned, {.alias = "ip.version"}};
const Bits trafficClass{"ipv6.tclass", "Traffic class", 0x0FF00000, Hex};
const Bits flowLabel{"ipv6.flow", "Flow label", 0x000FFFFF, Hex};
const U32 firstWord{"ipv6.version_class_flow",
                    "Version, class and flow",
                    Hex,
                    {.bits = {&version6, &trafficClass, &flowLabel}, .initial = 0x60000000}};
const U16 payloadLength{
    "ipv6.plen", "Payload length", Unsigned, {.derived = Derived::Rule, .sizeOffset = -40, .compute = sizeFromHeader}};
const U8 nextHeader{"ipv6.nxt", "Next header", Unsigned, nextProtocol};
const U8 hopLimit{"ipv6.hlim", "Hop limit", Unsigned, {.initial = 64}};
const Octets source6{"ipv6.src", "Source", 16, Ipv6, {.alias = "ipv6.addr", .caption = Caption::From}};
const Octets destination6{"ipv6.dst", "Destination", 16, Ipv6, {.alias = "ipv6.addr", .caption = Caption::Summary}};

const Group extension{"ipv6.extension", "Extension header"};
const U8 extensionNext{"ipv6.extension.nxt", "Next header", Unsigned, nextProtocol};
const U8 extensionLength{"ipv6.extension.len", "Length"};
const Octets extensionData{"ipv6.extension.data", "Data"};

const Group fragment6{"ipv6.fraghdr", "Fragment header"};
const U8 fragmentNext{"ipv6.fraghdr.nxt", "Next header", Unsigned, nextProtocol};
const U8 fragmentReserved{"ipv6.fraghdr.reserved_octet", "Reserved", Hex};
const Bits fragmentOffset6{"ipv6.fraghdr.offset", "Offset (8-byte units)", 0xFFF8, Unsigned};
const Bits moreFragments6{"ipv6.fraghdr.more", "More fragments", 0x0001};
const U16 fragmentation6{"ipv6.fraghdr.word", "Offset and flags", Hex, {.bits = {&fragmentOffset6, &moreFragments6}}};
const U32 fragmentId{"ipv6.fraghdr.ident", "Identification", Hex};

void walkFragmentHeader(Cursor& cursor, Packet& packet)
{
    const auto group = cursor.group(fragment6);
    packet.ipProtocol = cursor.read(fragmentNext);
    cursor.read(fragmentReserved);
    const u16 word = cursor.read(fragmentation6);
    const u32 id = cursor.read(fragmentId);
    if (moreFragments6.in(word) || fragmentOffset6.in(word))
        packet.fragment = {id, fragmentOffset6.of(word) * 8, moreFragments6.in(word)};
}

void walkExtensions(Cursor& cursor, Packet& packet)
{
    while (!cursor.failed() && !packet.fragment) {
        const u8 kind = packet.ipProtocol;
        if (kind == fragmentHeader) {
            walkFragmentHeader(cursor, packet);
        } else if (kind == hopByHop || kind == routing || kind == destinationOptions || kind == authentication) {
            const auto group = cursor.group(extension);
            packet.ipProtocol = cursor.read(extensionNext);
            const std::size_t units = cursor.read(extensionLength);
            cursor.read(extensionData, units * (kind == authentication ? 4 : 8) + 6);
        } else {
            return;
        }
    }
}

void walkIpv6(Cursor& cursor, Packet& packet)
{
    const auto group = cursor.group(ipv6);
    cursor.require(version6.of(cursor.read(firstWord)) == 6, firstWord, "An IPv6 header has version 6");
    const u16 length = cursor.read(payloadLength);
    packet.ipProtocol = cursor.read(nextHeader);
    cursor.read(hopLimit);
    packet.flow.source.address = IpAddress::v6(cursor.read(source6));
    packet.flow.destination.address = IpAddress::v6(cursor.read(destination6));
    // Segmentation offload and jumbograms leave the length 0.
    const std::size_t end = cursor.position() + (length ? length : cursor.remaining() + cursor.missing());
    walkExtensions(cursor, packet);
    cursor.require(cursor.position() <= end, payloadLength, "The payload length must cover the extension headers");
    if (cursor.failed() || cursor.errorCount() > 0)
        return;
    packet.isIp = true;
    takePayload(cursor, end - cursor.position(), packet);
}

} // namespace

void walkIp(Cursor& cursor, Packet& packet)
{
    if (packet.etherType == etherTypeIpv4)
        walkIpv4(cursor, packet);
    else if (packet.etherType == etherTypeIpv6)
        walkIpv6(cursor, packet);
}

std::string_view ipProtocolName(u8 number)
{
    return protocol.nameOf(number);
}

} // namespace reprowire::net
