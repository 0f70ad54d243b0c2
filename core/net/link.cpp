#include "core/net/packet.h"

#include "core/net/dissector.h"
#include "core/wire/fixed_part.h"
#include "core/wire/tree.h"

#include <fmt/core.h>
#include <zlib.h>

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

const ValueNames etherTypes = withDissectorNames(Selector::EtherType, {{etherTypeIpv4, "IPv4"},
                                                                       {etherTypeIpv6, "IPv6"},
                                                                       {0x0806, "ARP"},
                                                                       {0x8100, "802.1Q"},
                                                                       {0x88A8, "802.1ad"},
                                                                       {0x9100, "QinQ"},
                                                                       {0x88F7, "PTP"},
                                                                       {0x88CC, "LLDP"},
                                                                       {0x22F0, "AVTP"},
                                                                       {0x88E5, "MACsec"}});

const Group ethernet{"eth", "Ethernet"};
const Octets ethernetDestination{"eth.dst", "Destination", 6, Mac, {.alias = "eth.addr"}};
const Octets ethernetSource{"eth.src", "Source", 6, Mac, {.alias = "eth.addr", .caption = Caption::Summary}};
const U16 ethernetType{"eth.type", "Type", Hex, {.names = etherTypes, .affectsLayout = true, .initial = etherTypeIpv4}};

void walkEthernet(Cursor& cursor, Packet& packet)
{
    const auto group = cursor.group(ethernet);
    constexpr std::size_t macSize = 6;
    walkFixedPart<2 * macSize + 2>(cursor, ByteOrder::Big, [&](auto& header) {
        packet.destinationMac = macOf(header.read(ethernetDestination, macSize));
        packet.sourceMac = macOf(header.read(ethernetSource, macSize));
        packet.etherType = header.read(ethernetType);
    });
}

const Bits vlanPriority{"vlan.priority", "Priority", 0xE000, Unsigned};
const Bits vlanDropEligible{"vlan.dei", "Drop eligible", 0x1000};
const Bits vlanId{"vlan.id", "ID", 0x0FFF, Unsigned};
const U16 vlanControl{
    "vlan.tci",
    "Tag",
    Hex,
    {.bits = {&vlanPriority, &vlanDropEligible, &vlanId}, .caption = Caption::Summary, .describe = [](const Node& tag) {
         return fmt::format("{}, priority {}", vlanId.of(tag.bits), vlanPriority.of(tag.bits));
     }}};
const U16 vlanType{"vlan.etype", "Type", Hex, {.names = etherTypes, .affectsLayout = true, .initial = etherTypeIpv4}};
const Group vlan{"vlan", "VLAN"};

void walkVlanTags(Cursor& cursor, Packet& packet)
{
    while (packet.etherType == 0x8100 || packet.etherType == 0x88A8 || packet.etherType == 0x9100) {
        const auto group = cursor.group(vlan);
        packet.vlan = static_cast<u16>(vlanId.of(cursor.read(vlanControl)));
        packet.etherType = cursor.read(vlanType);
    }
}

const Traits cookedDirections{
    .names = {{0, "to us"}, {1, "broadcast"}, {2, "multicast"}, {3, "to another host"}, {4, "sent by us"}},
    .caption = Caption::Summary};
const Group cooked{"sll", "Linux cooked capture"};
const U16 cookedDirection{"sll.pkttype", "Packet type", Unsigned, cookedDirections};
const U8 cookedDirection2{"sll.pkttype", "Packet type", Unsigned, cookedDirections};
const U16 cookedHardware{"sll.hatype", "Hardware type", Unsigned, {.names = {{1, "Ethernet"}, {772, "loopback"}}}};
const U16 cookedAddressSize{"sll.halen", "Address length"};
const U8 cookedAddressSize2{"sll.halen", "Address length"};
const Octets cookedSource{"sll.src.eth", "Source", 6, Mac};
const U16 cookedUnused{"sll.unused", "Unused", Hex};
const U16 cookedProtocol{"sll.etype", "Protocol", Hex, {.names = etherTypes}};
const U32 cookedInterface{"sll.ifindex", "Interface index"};

void walkCooked(Cursor& cursor, Packet& packet)
{
    const auto group = cursor.group(cooked);
    cursor.read(cookedDirection);
    cursor.read(cookedHardware);
    cursor.read(cookedAddressSize);
    cursor.read(cookedSource);
    cursor.read(cookedUnused);
    packet.etherType = cursor.read(cookedProtocol);
}

void walkCooked2(Cursor& cursor, Packet& packet)
{
    const auto group = cursor.group(cooked);
    packet.etherType = cursor.read(cookedProtocol);
    cursor.read(cookedUnused);
    cursor.read(cookedInterface);
    cursor.read(cookedHardware);
    cursor.read(cookedDirection2);
    cursor.read(cookedAddressSize2);
    cursor.read(cookedSource);
    cursor.read(cookedUnused);
}

void walkRawIp(Cursor& cursor, Packet& packet)
{
    if (cursor.remaining() > 0)
        packet.etherType = cursor.unread()[0] >> 4 == 6 ? etherTypeIpv6 : etherTypeIpv4;
}

// Each BSD has its own number for IPv6.
const U32 loopbackFamily{"null.family",
                         "Family",
                         Unsigned,
                         {.names = {{2, "IPv4"}, {10, "IPv6"}, {23, "IPv6"}, {24, "IPv6"}, {28, "IPv6"}, {30, "IPv6"}},
                          .caption = Caption::Summary}};
const Group loopback{"null", "Loopback"};

void walkLoopback(Cursor& cursor, Packet& packet)
{
    const auto group = cursor.group(loopback);
    // The family is in the byte order of the machine that captured. It is a small number, which reveals that order.
    cursor.setOrder(cursor.remaining() > 0 && cursor.unread()[0] != 0 ? ByteOrder::Little : ByteOrder::Big);
    const u32 family = cursor.read(loopbackFamily);
    cursor.setOrder(ByteOrder::Big);
    if (!loopbackFamily.nameOf(family).empty())
        walkRawIp(cursor, packet);
}

const Group ppi{"ppi", "Per-packet information"};
const U8 ppiVersion{"ppi.version", "Version"};
const U8 ppiFlags{"ppi.flags", "Flags", Hex};
const U16 ppiLength{"ppi.length", "Header length"};
const U32 ppiLinkType{"ppi.dlt", "Link type"};
const Octets ppiFields{"ppi.fields", "Fields"};
constexpr u16 ppiLink = 192;

u16 walkPpi(Cursor& cursor)
{
    constexpr u16 fixedSize = 8;
    const auto group = cursor.group(ppi);
    cursor.setOrder(ByteOrder::Little);
    cursor.read(ppiVersion);
    cursor.read(ppiFlags);
    const u16 length = cursor.read(ppiLength);
    const u32 inner = cursor.read(ppiLinkType);
    if (length > fixedSize)
        cursor.read(ppiFields, length - fixedSize);
    cursor.setOrder(ByteOrder::Big);
    return static_cast<u16>(inner);
}

const Octets preamble{"fpp.preamble", "Preamble and delimiter"};

/// An mPacket of IEEE 802.3br. A frame that was preempted is in several of them, and is not put together.
void walkMergePacket(Cursor& cursor, Packet& packet)
{
    constexpr u8 preambleByte = 0x55;
    constexpr u8 expressDelimiter = 0xD5;
    const ByteView bytes = cursor.unread();
    const auto delimiter = std::ranges::find_if(bytes, [](u8 byte) { return byte != preambleByte; });
    if (delimiter == bytes.end())
        return;
    cursor.read(preamble, static_cast<std::size_t>(delimiter - bytes.begin()) + 1);
    if (*delimiter == expressDelimiter || withoutCheckSequence(cursor.unread()).size() < cursor.remaining())
        walkEthernet(cursor, packet);
}

struct LinkLayer {
    u16 type;
    std::string_view name;
    void (*walk)(Cursor&, Packet&);
};

constexpr std::array links{
    LinkLayer{ethernetLink, "Ethernet", walkEthernet},
    LinkLayer{274, "Ethernet with preamble", walkMergePacket},
    LinkLayer{113, "Linux cooked v1", walkCooked},
    LinkLayer{276, "Linux cooked v2", walkCooked2},
    LinkLayer{0, "BSD loopback", walkLoopback},
    LinkLayer{108, "OpenBSD loopback", walkLoopback},
    LinkLayer{101, "Raw IP", walkRawIp},
    LinkLayer{12, "Raw IP", walkRawIp},
    LinkLayer{14, "Raw IP", walkRawIp},
    LinkLayer{228, "Raw IPv4", walkRawIp},
    LinkLayer{229, "Raw IPv6", walkRawIp},
};

const LinkLayer* findLink(u16 type)
{
    const auto* found =
        std::find_if(links.begin(), links.end(), [&](const LinkLayer& link) { return link.type == type; });
    return found == links.end() ? nullptr : found;
}

} // namespace

void walkFrame(Cursor& cursor, u16 linkType, Packet& packet)
{
    if (const LinkLayer* link = findLink(linkType == ppiLink ? walkPpi(cursor) : linkType))
        link->walk(cursor, packet);
    walkVlanTags(cursor, packet);
    packet.payload = cursor.unread();
    packet.missing = cursor.missing();
    walkIp(cursor, packet);
}

ByteView withoutCheckSequence(ByteView frame)
{
    constexpr std::size_t checkSize = 4;
    if (frame.size() <= checkSize)
        return frame;
    const ByteView content = frame.first(frame.size() - checkSize);
    const bool isChecked =
        crc32_z(0, content.data(), content.size()) == load<u32>(frame.last(checkSize).data(), ByteOrder::Little);
    return isChecked ? content : frame;
}

std::string macText(u64 mac)
{
    return fmt::format("{:02x}:{:02x}:{:02x}:{:02x}:{:02x}:{:02x}", mac >> 40 & 0xFF, mac >> 32 & 0xFF,
                       mac >> 24 & 0xFF, mac >> 16 & 0xFF, mac >> 8 & 0xFF, mac & 0xFF);
}

std::string_view linkTypeName(u16 linkType)
{
    if (linkType == ppiLink)
        return "PPI";
    const LinkLayer* link = findLink(linkType);
    return link ? link->name : "";
}

std::string_view etherTypeName(u16 etherType)
{
    return ethernetType.nameOf(etherType);
}

} // namespace reprowire::net
