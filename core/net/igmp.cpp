#include "core/net/igmp.h"

#include <fmt/core.h>

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

enum IgmpType : u8 { Query = 0x11, ReportV1 = 0x12, ReportV2 = 0x16, Leave = 0x17, ReportV3 = 0x22 };

const Group igmp{"igmp", "IGMP"};
const U8 type{"igmp.type",
              "Type",
              Hex,
              {.names = {{Query, "Membership query"},
                         {ReportV1, "Version 1 report"},
                         {ReportV2, "Version 2 report"},
                         {Leave, "Leave group"},
                         {ReportV3, "Version 3 report"}},
               .caption = Caption::Summary}};
const U8 responseTime{"igmp.max_resp", "Maximum response time (0.1 s)"};
const U8 reservedByte{"igmp.reserved", "Reserved", Hex};
const U16 reservedWord{"igmp.reserved", "Reserved", Hex};
const U16 checksum{"igmp.checksum", "Checksum", Hex};
const U32 groupAddress{"igmp.maddr", "Multicast address", Ipv4, {.caption = Caption::Summary}};
const U16 recordCount{"igmp.num_grp_recs", "Number of group records"};
const Group record{"igmp.record", "Group record"};
const U8 recordType{"igmp.record_type", "Record type", Unsigned, {.names = groupRecordTypes()}};
const U8 auxiliaryLength{"igmp.aux_data_len", "Length of auxiliary data"};
const U16 sourceCount{"igmp.num_src", "Number of sources"};
const U32 sourceAddress{"igmp.saddr", "Source address", Ipv4};
const Octets auxiliaryData{"igmp.aux_data", "Auxiliary data"};

void walkRecord(Cursor& cursor, GroupReport& report)
{
    const auto group = cursor.group(record);
    const u8 kind = cursor.read(recordType);
    const std::size_t words = cursor.read(auxiliaryLength);
    const u16 sources = cursor.read(sourceCount);
    const IpAddress address = IpAddress::v4(cursor.read(groupAddress));
    for (u16 i = 0; i < sources && !cursor.failed(); ++i)
        cursor.read(sourceAddress);
    if (words > 0)
        cursor.read(auxiliaryData, 4 * words);
    if (!cursor.failed())
        report.addRecord(kind, address, sources);
}

ControlMessage walkIgmp(Cursor& cursor)
{
    const auto group = cursor.group(igmp);
    const u8 kind = cursor.read(type);
    cursor.read(kind == ReportV3 ? reservedByte : responseTime);
    cursor.read(checksum);
    if (kind == ReportV3) {
        GroupReport report;
        cursor.read(reservedWord);
        for (u16 left = cursor.read(recordCount); left > 0 && !cursor.failed(); --left)
            walkRecord(cursor, report);
        return report;
    }
    const IpAddress address = IpAddress::v4(cursor.read(groupAddress));
    switch (cursor.failed() ? 0 : kind) {
    case Query: return GroupQuery();
    case ReportV1:
    case ReportV2: return GroupReport{.joined = {address}};
    case Leave: return GroupReport{.left = {address}};
    default: return {};
    }
}

ControlMessage readIgmp(const Packet& packet)
{
    Cursor cursor(packet.payload);
    return walkIgmp(cursor);
}

std::string summarize(const Packet& packet)
{
    const ControlMessage message = readIgmp(packet);
    if (const auto* report = std::get_if<GroupReport>(&message))
        return report->text();
    return std::holds_alternative<GroupQuery>(message) ? "Membership query" : describeTransport(packet);
}

} // namespace

ValueNames groupRecordTypes()
{
    return {{1, "Mode is include"},        {2, "Mode is exclude"},   {3, "Change to include mode"},
            {4, "Change to exclude mode"}, {5, "Allow new sources"}, {6, "Block old sources"}};
}

Dissector igmpDissector()
{
    return {.name = "IGMP",
            .bindings = {{Selector::IpProtocol, 2}},
            .fieldPrefixes = {"igmp"},
            .walk = [](Cursor& cursor, Packet&) { walkIgmp(cursor); },
            .summarize = summarize,
            .controlMessageOf = readIgmp};
}

} // namespace reprowire::net
