#include "core/net/icmp.h"

#include <fmt/core.h>

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

/// ICMP and ICMPv6 have the same header, with different numbers.
struct IcmpFields {
    Group group;
    U8 type;
    U8 code;
    U16 checksum;
    u8 unreachableType;
    u8 portUnreachableCode;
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

struct IcmpHeader {
    u8 type = 0;
    u8 code = 0;
};

IcmpHeader walkIcmp(Cursor& cursor, const IcmpFields& fields)
{
    const auto group = cursor.group(fields.group);
    IcmpHeader header;
    header.type = cursor.read(fields.type);
    header.code = cursor.read(fields.code);
    cursor.read(fields.checksum);
    return header;
}

std::string summarizeIcmp(const Packet& packet, const IcmpFields& fields)
{
    Cursor cursor(packet.payload);
    const IcmpHeader header = walkIcmp(cursor, fields);
    if (header.type == fields.unreachableType && header.code == fields.portUnreachableCode)
        return "Port unreachable";
    const std::string_view name = fields.type.nameOf(header.type);
    return name.empty() ? fmt::format("Type {}", header.type) : std::string(name);
}

} // namespace

Dissector icmpDissector()
{
    return {.name = "ICMP",
            .bindings = {{Selector::IpProtocol, 1}},
            .fieldPrefixes = {"icmp"},
            .walk = [](Cursor& cursor, Packet&) { walkIcmp(cursor, icmp); },
            .summarize = [](const Packet& packet) { return summarizeIcmp(packet, icmp); }};
}

Dissector icmpv6Dissector()
{
    return {.name = "ICMPv6",
            .bindings = {{Selector::IpProtocol, 58}},
            .fieldPrefixes = {"icmpv6"},
            .walk = [](Cursor& cursor, Packet&) { walkIcmp(cursor, icmpv6); },
            .summarize = [](const Packet& packet) { return summarizeIcmp(packet, icmpv6); }};
}

} // namespace reprowire::net
