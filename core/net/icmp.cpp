#include "core/net/icmp.h"

#include <fmt/core.h>

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

enum IcmpType : u8 { EchoReply = 0, DestinationUnreachable = 3, EchoRequest = 8, TimeExceeded = 11 };

const Group icmp{"icmp", "ICMP"};
const U8 type{"icmp.type",
              "Type",
              Unsigned,
              {.names = {{EchoReply, "Echo reply"},
                         {DestinationUnreachable, "Destination unreachable"},
                         {5, "Redirect"},
                         {EchoRequest, "Echo request"},
                         {TimeExceeded, "Time exceeded"}},
               .caption = Caption::Summary}};
const U8 code{"icmp.code", "Code"};
const U16 checksum{"icmp.checksum", "Checksum", Hex};
const U16 identifier{"icmp.ident", "Identifier"};
const U16 sequence{"icmp.seq", "Sequence number"};
const U32 unused{"icmp.unused", "Unused", Hex};
const U16 unusedBeforeMtu{"icmp.unused", "Unused", Hex};
const U16 mtu{"icmp.mtu", "MTU of the next hop"};

struct IcmpMessage {
    u8 type = 0;
    u8 code = 0;
    ControlMessage content{};
};

IcmpMessage walkHeader(Cursor& cursor)
{
    IcmpMessage message{cursor.read(type)};
    message.code = cursor.read(code);
    cursor.read(checksum);
    return message;
}

Unreachable::Reason reasonOf(u8 unreachableCode)
{
    switch (unreachableCode) {
    case 3: return Unreachable::Reason::Port;
    case 9:
    case 10:
    case 13: return Unreachable::Reason::Prohibited;
    default: return Unreachable::Reason::Other;
    }
}

IcmpMessage walkIcmp(Cursor& cursor)
{
    constexpr u8 fragmentationNeeded = 4;
    const auto group = cursor.group(icmp);
    IcmpMessage message = walkHeader(cursor);
    if (message.type == EchoRequest || message.type == EchoReply) {
        cursor.read(identifier);
        cursor.read(sequence);
    } else if (message.type == DestinationUnreachable && message.code == fragmentationNeeded) {
        cursor.read(unusedBeforeMtu);
        cursor.read(mtu);
        message.content = Unreachable{Unreachable::Reason::TooBig, walkQuotedPacket(cursor, etherTypeIpv4)};
    } else if (message.type == DestinationUnreachable || message.type == TimeExceeded) {
        cursor.read(unused);
        const Flow quoted = walkQuotedPacket(cursor, etherTypeIpv4);
        if (message.type == DestinationUnreachable)
            message.content = Unreachable{reasonOf(message.code), quoted};
        else if (message.code == 0)
            message.content = Unreachable{Unreachable::Reason::HopLimit, quoted};
    }
    return message;
}

IcmpMessage readIcmp(const Packet& packet)
{
    Cursor cursor(packet.payload);
    return walkIcmp(cursor);
}

std::string summarize(const Packet& packet)
{
    const IcmpMessage message = readIcmp(packet);
    if (const auto* unreachable = std::get_if<Unreachable>(&message.content))
        return describe(*unreachable);
    const std::string_view name = type.nameOf(message.type);
    return name.empty() ? fmt::format("Type {}", message.type) : std::string(name);
}

} // namespace

std::string describe(const Unreachable& unreachable)
{
    constexpr auto reasons =
        std::to_array<std::string_view>({"Port unreachable", "Administratively prohibited", "Packet too big",
                                         "Time exceeded", "Destination unreachable"});
    const std::string_view reason = reasons.at(static_cast<std::size_t>(unreachable.reason));
    const Flow& quoted = unreachable.quoted;
    if (quoted.transport == Transport::None)
        return std::string(reason);
    return fmt::format("{}: {} to {}", reason, ipProtocolName(static_cast<u8>(quoted.transport)),
                       quoted.destination.text());
}

Dissector icmpDissector()
{
    return {.name = "ICMP",
            .bindings = {{Selector::IpProtocol, 1}},
            .fieldPrefixes = {"icmp"},
            .walk = [](Cursor& cursor, Packet&) { walkIcmp(cursor); },
            .summarize = summarize,
            .controlMessageOf = [](const Packet& packet) { return readIcmp(packet).content; },
            .walkComposedHeader =
                [](Cursor& cursor) {
                    const auto group = cursor.group(icmp);
                    walkHeader(cursor);
                }};
}

} // namespace reprowire::net
