#include "core/net/icmp.h"
#include "core/net/igmp.h"

#include <fmt/core.h>

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

enum Icmpv6Type : u8 {
    DestinationUnreachable = 1,
    PacketTooBig = 2,
    TimeExceeded = 3,
    EchoRequest = 128,
    EchoReply = 129,
    ListenerQuery = 130,
    ListenerReport = 131,
    ListenerDone = 132,
    RouterSolicitation = 133,
    RouterAdvertisement = 134,
    NeighbourSolicitation = 135,
    NeighbourAdvertisement = 136,
    ListenerReportV2 = 143,
};

const Group icmpv6{"icmpv6", "ICMPv6"};
const U8 type{"icmpv6.type",
              "Type",
              Unsigned,
              {.names = {{DestinationUnreachable, "Destination unreachable"},
                         {PacketTooBig, "Packet too big"},
                         {TimeExceeded, "Time exceeded"},
                         {EchoRequest, "Echo request"},
                         {EchoReply, "Echo reply"},
                         {ListenerQuery, "Multicast listener query"},
                         {ListenerReport, "Version 1 multicast listener report"},
                         {ListenerDone, "Multicast listener done"},
                         {RouterSolicitation, "Router solicitation"},
                         {RouterAdvertisement, "Router advertisement"},
                         {NeighbourSolicitation, "Neighbour solicitation"},
                         {NeighbourAdvertisement, "Neighbour advertisement"},
                         {ListenerReportV2, "Multicast listener report"}},
               .caption = Caption::Summary}};
const U8 code{"icmpv6.code", "Code"};
const U16 checksum{"icmpv6.checksum", "Checksum", Hex};
const U32 reserved{"icmpv6.reserved", "Reserved", Hex};
const U16 reservedWord{"icmpv6.reserved", "Reserved", Hex};
const U32 mtu{"icmpv6.mtu", "MTU"};
const U16 identifier{"icmpv6.echo.identifier", "Identifier", Hex};
const U16 sequence{"icmpv6.echo.sequence_number", "Sequence number"};

const Octets routerParameters{"icmpv6.nd.ra.parameters", "Hop limit, flags and times", 12};
const Octets solicitedTarget{"icmpv6.nd.ns.target_address", "Target address", 16, Ipv6};
const Bits isRouter{"icmpv6.nd.na.flag.r", "Router", 0x80000000};
const Bits isSolicited{"icmpv6.nd.na.flag.s", "Solicited", 0x40000000};
const Bits overrides{"icmpv6.nd.na.flag.o", "Override", 0x20000000};
const U32 advertisementFlags{"icmpv6.nd.na.flag", "Flags", Hex, {.bits = {&isRouter, &isSolicited, &overrides}}};
const Octets advertisedTarget{"icmpv6.nd.na.target_address", "Target address", 16, Ipv6};
const Group option{"icmpv6.opt", "Option"};
const U8 optionType{"icmpv6.opt.type",
                    "Type",
                    Unsigned,
                    {.names = {{1, "Source link-layer address"}, {2, "Target link-layer address"}, {14, "Nonce"}},
                     .caption = Caption::Summary}};
const U8 optionLength{"icmpv6.opt.length", "Length (8-byte units)"};
const Octets linkAddress{"icmpv6.opt.linkaddr", "Link-layer address", 6, Mac};
const Octets optionData{"icmpv6.opt.data", "Data"};

const U16 responseDelay{"icmpv6.mld.maximum_response_delay", "Maximum response delay (ms)"};
const Octets listenedGroup{"icmpv6.mld.multicast_address", "Multicast address", 16, Ipv6};
const U16 recordCount{"icmpv6.mldr.nb_mcast_records", "Number of records"};
const Group record{"icmpv6.mldr.mar", "Multicast address record"};
const U8 recordType{"icmpv6.mldr.mar.record_type", "Record type", Unsigned, {.names = groupRecordTypes()}};
const U8 auxiliaryLength{"icmpv6.mldr.mar.aux_data_len", "Length of auxiliary data"};
const U16 sourceCount{"icmpv6.mldr.mar.nb_sources", "Number of sources"};
const Octets recordGroup{
    "icmpv6.mldr.mar.multicast_address", "Multicast address", 16, Ipv6, {.caption = Caption::Summary}};
const Octets recordSource{"icmpv6.mldr.mar.source_address", "Source address", 16, Ipv6};
const Octets auxiliaryData{"icmpv6.mldr.mar.auxiliary_data", "Auxiliary data"};

struct Icmpv6Message {
    u8 type = 0;
    u8 code = 0;
    ControlMessage content{};
};

Icmpv6Message walkHeader(Cursor& cursor)
{
    Icmpv6Message message{cursor.read(type)};
    message.code = cursor.read(code);
    cursor.read(checksum);
    return message;
}

void walkOptions(Cursor& cursor)
{
    constexpr std::size_t unit = 8;
    while (cursor.remaining() >= unit && !cursor.failed()) {
        const auto group = cursor.group(option);
        const u8 kind = cursor.read(optionType);
        const std::size_t units = cursor.read(optionLength);
        cursor.require(units > 0, optionLength, "An option has a length of at least 1");
        if (units == 0)
            return;
        if ((kind == 1 || kind == 2) && units == 1)
            cursor.read(linkAddress);
        else
            cursor.read(optionData, units * unit - 2);
    }
}

AddressResolution walkNeighbourDiscovery(Cursor& cursor, bool isRequest, const Flow& flow)
{
    cursor.read(isRequest ? reserved : advertisementFlags);
    const IpAddress target = IpAddress::v6(cursor.read(isRequest ? solicitedTarget : advertisedTarget));
    walkOptions(cursor);
    return {isRequest, (isRequest ? flow.source : flow.destination).address, target};
}

GroupReport walkRecords(Cursor& cursor)
{
    GroupReport report;
    cursor.read(reservedWord);
    for (u16 left = cursor.read(recordCount); left > 0 && !cursor.failed(); --left) {
        const auto group = cursor.group(record);
        const u8 kind = cursor.read(recordType);
        const std::size_t words = cursor.read(auxiliaryLength);
        const u16 sources = cursor.read(sourceCount);
        const IpAddress address = IpAddress::v6(cursor.read(recordGroup));
        for (u16 i = 0; i < sources && !cursor.failed(); ++i)
            cursor.read(recordSource);
        if (words > 0)
            cursor.read(auxiliaryData, 4 * words);
        if (!cursor.failed())
            report.addRecord(kind, address, sources);
    }
    return report;
}

ControlMessage walkListenerMessage(Cursor& cursor, u8 kind)
{
    cursor.read(responseDelay);
    cursor.read(reservedWord);
    const IpAddress group = IpAddress::v6(cursor.read(listenedGroup));
    if (kind == ListenerQuery)
        return GroupQuery();
    return kind == ListenerReport ? GroupReport{.joined = {group}} : GroupReport{.left = {group}};
}

Unreachable::Reason reasonOf(u8 unreachableCode)
{
    switch (unreachableCode) {
    case 4: return Unreachable::Reason::Port;
    case 1:
    case 5:
    case 6: return Unreachable::Reason::Prohibited;
    default: return Unreachable::Reason::Other;
    }
}

Icmpv6Message walkIcmpv6(Cursor& cursor, const Flow& flow)
{
    const auto group = cursor.group(icmpv6);
    Icmpv6Message message = walkHeader(cursor);
    switch (message.type) {
    case DestinationUnreachable:
        cursor.read(reserved);
        message.content = Unreachable{reasonOf(message.code), walkQuotedPacket(cursor, etherTypeIpv6)};
        break;
    case PacketTooBig:
        cursor.read(mtu);
        message.content = Unreachable{Unreachable::Reason::TooBig, walkQuotedPacket(cursor, etherTypeIpv6)};
        break;
    case TimeExceeded:
        cursor.read(reserved);
        // The other code means that fragments did not arrive in time.
        if (const Flow quoted = walkQuotedPacket(cursor, etherTypeIpv6); message.code == 0)
            message.content = Unreachable{Unreachable::Reason::HopLimit, quoted};
        break;
    case EchoRequest:
    case EchoReply:
        cursor.read(identifier);
        cursor.read(sequence);
        break;
    case ListenerQuery:
    case ListenerReport:
    case ListenerDone: message.content = walkListenerMessage(cursor, message.type); break;
    case RouterSolicitation:
        cursor.read(reserved);
        walkOptions(cursor);
        break;
    case RouterAdvertisement:
        cursor.read(routerParameters);
        walkOptions(cursor);
        break;
    case NeighbourSolicitation:
    case NeighbourAdvertisement:
        message.content = walkNeighbourDiscovery(cursor, message.type == NeighbourSolicitation, flow);
        break;
    case ListenerReportV2: message.content = walkRecords(cursor); break;
    default: break;
    }
    if (cursor.failed())
        message.content = {};
    return message;
}

Icmpv6Message readIcmpv6(const Packet& packet)
{
    Cursor cursor(packet.payload);
    return walkIcmpv6(cursor, packet.flow);
}

std::string summarize(const Packet& packet)
{
    const Icmpv6Message message = readIcmpv6(packet);
    if (const auto* unreachable = std::get_if<Unreachable>(&message.content))
        return describe(*unreachable);
    if (const auto* report = std::get_if<GroupReport>(&message.content))
        return report->text();
    const std::string_view name = type.nameOf(message.type);
    if (const auto* resolution = std::get_if<AddressResolution>(&message.content))
        return fmt::format("{} for {}", name, resolution->target.text());
    return name.empty() ? fmt::format("Type {}", message.type) : std::string(name);
}

} // namespace

Dissector icmpv6Dissector()
{
    return {.name = "ICMPv6",
            .bindings = {{Selector::IpProtocol, 58}},
            .fieldPrefixes = {"icmpv6"},
            .walk = [](Cursor& cursor, Packet& packet) { walkIcmpv6(cursor, packet.flow); },
            .summarize = summarize,
            .controlMessageOf = [](const Packet& packet) { return readIcmpv6(packet).content; },
            .walkComposedHeader =
                [](Cursor& cursor) {
                    const auto group = cursor.group(icmpv6);
                    walkHeader(cursor);
                }};
}

} // namespace reprowire::net
