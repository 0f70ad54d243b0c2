#include "core/net/bench_protocols.h"

#include "core/util/text.h"

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

/// Walks the start of a message, and returns its summary. The summary is empty if the bytes are of another protocol.
using Walk = std::string (*)(Cursor& cursor);

template <Walk walk>
std::string summaryBy(const Packet& packet)
{
    Cursor cursor(packet.payload, nullptr, packet.missing);
    std::string summary = walk(cursor);
    return cursor.failed() ? std::string() : summary;
}

template <Walk walk>
Dissector dissectorFor(std::string_view name, std::string_view prefix, std::vector<Binding> bindings)
{
    return {.name = name,
            .bindings = std::move(bindings),
            .fieldPrefixes = {prefix},
            .recognize = [](const Packet& packet) { return !summaryBy<walk>(packet).empty(); },
            .walk = [](Cursor& cursor, Packet&) { walk(cursor); },
            .summarize = summaryBy<walk>};
}

std::string nameOrNumber(const Field& field, u64 value)
{
    const std::string_view name = field.nameOf(value);
    return name.empty() ? fmt::format("Type 0x{:x}", value) : std::string(name);
}

const Group ptp{"ptp", "PTP"};
const Bits ptpProfile{"ptp.v2.majorsdoid", "Major SDO id", 0xF0, Hex};
const Bits ptpType{"ptp.v2.messagetype",
                   "Message type",
                   0x0F,
                   Hex,
                   {.names = {{0, "Sync"},
                              {1, "Delay_Req"},
                              {2, "Pdelay_Req"},
                              {3, "Pdelay_Resp"},
                              {8, "Follow_Up"},
                              {9, "Delay_Resp"},
                              {10, "Pdelay_Resp_Follow_Up"},
                              {11, "Announce"},
                              {12, "Signaling"},
                              {13, "Management"}}}};
const U8 ptpFirstByte{"ptp.v2.profile_and_type", "Profile and type", Hex, {.bits = {&ptpProfile, &ptpType}}};
const Bits ptpMajorVersion{"ptp.v2.versionptp", "Version", 0x0F, Unsigned};
const U8 ptpVersions{"ptp.v2.versions", "Versions", Hex, {.bits = {&ptpMajorVersion}}};
const U16 ptpLength{"ptp.v2.messagelength", "Length"};
const U8 ptpDomain{"ptp.v2.domainnumber", "Domain"};
const Octets ptpUndecoded{"ptp.v2.undecoded", "Flags, correction and source port", 25};
const U16 ptpSequence{"ptp.v2.sequenceid", "Sequence id"};

template <bool isGptp>
std::string walkPtp(Cursor& cursor)
{
    const auto group = cursor.group(ptp);
    const u8 first = cursor.read(ptpFirstByte);
    const u32 version = ptpMajorVersion.of(cursor.read(ptpVersions));
    const std::size_t length = cursor.read(ptpLength);
    const u8 domain = cursor.read(ptpDomain);
    cursor.read(ptpUndecoded);
    const u16 sequence = cursor.read(ptpSequence);
    if (version != 2 || length < cursor.position() || length > cursor.data().size() + cursor.missing() ||
        (ptpProfile.of(first) == 1) != isGptp)
        return {};
    return fmt::format("{} {}, domain {}", nameOrNumber(ptpType, ptpType.of(first)), sequence, domain);
}

const Group doip{"doip", "DoIP"};
const U8 doipVersion{"doip.version", "Version", Hex};
const U8 doipInverse{"doip.inverse", "Inverse version", Hex};
const U16 doipType{"doip.type",
                   "Type",
                   Hex,
                   {.names = {{0x0000, "Header NACK"},
                              {0x0001, "Vehicle identification request"},
                              {0x0002, "Vehicle identification request with EID"},
                              {0x0003, "Vehicle identification request with VIN"},
                              {0x0004, "Vehicle announcement"},
                              {0x0005, "Routing activation request"},
                              {0x0006, "Routing activation response"},
                              {0x0007, "Alive check request"},
                              {0x0008, "Alive check response"},
                              {0x4001, "Entity status request"},
                              {0x4002, "Entity status response"},
                              {0x4003, "Power mode request"},
                              {0x4004, "Power mode response"},
                              {0x8001, "Diagnostic message"},
                              {0x8002, "Diagnostic message ACK"},
                              {0x8003, "Diagnostic message NACK"}},
                    .caption = Caption::Summary}};
const U32 doipLength{"doip.length", "Length"};

std::string walkDoip(Cursor& cursor)
{
    const auto group = cursor.group(doip);
    const u8 version = cursor.read(doipVersion);
    const u8 inverse = cursor.read(doipInverse);
    const u16 kind = cursor.read(doipType);
    const u32 length = cursor.read(doipLength);
    if ((version ^ inverse) != 0xFF)
        return {};
    return fmt::format("{}, {}", nameOrNumber(doipType, kind), counted(length, "byte"));
}

const Group networkManagement{"autosar-nm", "UDP-NM"};
const U8 nmSource{"autosar-nm.src", "Source node id"};
const U8 nmControl{"autosar-nm.ctrl", "Control bit vector", Hex};

/// Each network chooses the order of the two bytes. The fields have the default order of Wireshark, and the summary
/// claims no order.
std::string walkUdpNm(Cursor& cursor)
{
    constexpr std::size_t smallestSomeIpMessage = 16;
    const bool isShort = cursor.remaining() + cursor.missing() < smallestSomeIpMessage;
    const auto group = cursor.group(networkManagement);
    const u8 first = cursor.read(nmControl);
    const u8 second = cursor.read(nmSource);
    return isShort ? fmt::format("Network management, header {:02x} {:02x}", first, second) : std::string();
}

const Group dhcp{"dhcp", "DHCP"};
const U8 dhcpOperation{"dhcp.type", "Operation", Unsigned, {.names = {{1, "Boot request"}, {2, "Boot reply"}}}};
const Octets dhcpUndecoded{"dhcp.undecoded", "Fields that are not decoded"};
const U32 dhcpYourAddress{"dhcp.ip.your", "Your address", Ipv4};
const Octets dhcpClient{"dhcp.hw.mac_addr", "Client MAC address", 6, Mac};
const U32 dhcpCookie{"dhcp.cookie", "Magic cookie", Ipv4};
const U8 dhcpOptionType{"dhcp.option.type", "Option"};
const U8 dhcpOptionLength{"dhcp.option.length", "Length"};
const Octets dhcpOptionValue{"dhcp.option.value", "Value"};
const U8 dhcpMessageType{"dhcp.option.dhcp",
                         "Message type",
                         Unsigned,
                         {.names = {{1, "Discover"},
                                    {2, "Offer"},
                                    {3, "Request"},
                                    {4, "Decline"},
                                    {5, "ACK"},
                                    {6, "NAK"},
                                    {7, "Release"},
                                    {8, "Inform"}},
                          .caption = Caption::Summary}};

/// Stops after the option that gives the message type.
std::optional<u8> walkDhcpOptions(Cursor& cursor)
{
    constexpr u8 pad = 0;
    constexpr u8 messageType = 53;
    constexpr u8 end = 255;
    while (cursor.remaining() > 2 && !cursor.failed()) {
        const u8 option = cursor.read(dhcpOptionType);
        if (option == end)
            break;
        const u8 length = option == pad ? u8{0} : cursor.read(dhcpOptionLength);
        if (option == messageType && length == 1)
            return cursor.read(dhcpMessageType);
        if (length > 0)
            cursor.read(dhcpOptionValue, length);
    }
    return std::nullopt;
}

std::string walkDhcp(Cursor& cursor)
{
    constexpr u32 magicCookie = 0x63825363;
    const auto group = cursor.group(dhcp);
    const u8 operation = cursor.read(dhcpOperation);
    cursor.read(dhcpUndecoded, 15);
    const IpAddress address = IpAddress::v4(cursor.read(dhcpYourAddress));
    cursor.read(dhcpUndecoded, 8);
    const u64 client = macOf(cursor.read(dhcpClient));
    cursor.read(dhcpUndecoded, 202);
    if (cursor.read(dhcpCookie) != magicCookie)
        return {};
    const std::optional<u8> kind = walkDhcpOptions(cursor);
    return fmt::format("{}{} for {}",
                       kind ? nameOrNumber(dhcpMessageType, *kind) : nameOrNumber(dhcpOperation, operation),
                       address.isUnspecified() ? "" : ' ' + address.text(), macText(client));
}

const Group dlt{"dlt", "DLT"};
const Bits dltVersion{"dlt.header_type.version", "Version", 0xE0, Unsigned};
const Bits dltHasEcuId{"dlt.header_type.with_ecu_id", "With ECU id", 0x04};
const U8 dltHeaderType{"dlt.header_type", "Header type", Hex, {.bits = {&dltVersion, &dltHasEcuId}}};
const U8 dltCounter{"dlt.msg_counter", "Message counter"};
const U16 dltLength{"dlt.length", "Length"};
const Octets dltEcuId{"dlt.ecu_id", "ECU id", 4, Text};

std::string walkDlt(Cursor& cursor)
{
    const auto group = cursor.group(dlt);
    const u8 header = cursor.read(dltHeaderType);
    const u8 counter = cursor.read(dltCounter);
    const u16 length = cursor.read(dltLength);
    const std::string_view ecu = dltHasEcuId.in(header) ? asText(cursor.read(dltEcuId)) : "";
    if (dltVersion.of(header) != 1 || length < cursor.position() || length > cursor.data().size() + cursor.missing())
        return {};
    return fmt::format("Message {}{}", counter, ecu.empty() ? "" : " from " + printable(beforeNul(ecu)));
}

/// A segment may start in the middle of a message. That message may quote SOME/IP, which must not be taken for a call.
std::string walkDltSegment(Cursor& cursor)
{
    if (Cursor trial(cursor.unread(), nullptr, cursor.missing()); !walkDlt(trial).empty() && !trial.failed())
        return walkDlt(cursor);
    return cursor.remaining() > 0 ? "Part of a message" : "";
}

const Group dtls{"dtls", "DTLS"};
const U8 dtlsContentType{
    "dtls.record.content_type",
    "Content type",
    Unsigned,
    {.names = {{20, "Change cipher spec"}, {21, "Alert"}, {22, "Handshake"}, {23, "Application data"}}}};
const U16 dtlsVersion{"dtls.record.version", "Version", Hex, {.names = {{0xFEFF, "1.0"}, {0xFEFD, "1.2"}}}};
const U16 dtlsEpoch{"dtls.record.epoch", "Epoch"};
const Octets dtlsUndecoded{"dtls.record.undecoded", "Sequence number", 6};
const U16 dtlsLength{"dtls.record.length", "Length"};

std::string walkDtls(Cursor& cursor)
{
    const auto group = cursor.group(dtls);
    const u8 type = cursor.read(dtlsContentType);
    const u16 version = cursor.read(dtlsVersion);
    if (dtlsVersion.nameOf(version).empty() || dtlsContentType.nameOf(type).empty())
        return {};
    cursor.read(dtlsEpoch);
    cursor.read(dtlsUndecoded);
    const u16 length = cursor.read(dtlsLength);
    if (length == 0 || length > cursor.remaining() + cursor.missing())
        return {};
    return fmt::format("{}, {}", dtlsContentType.nameOf(type), counted(length, "byte"));
}

} // namespace

Dissector gptpDissector()
{
    return dissectorFor<walkPtp<true>>("gPTP", "ptp", {{Selector::EtherType, 0x88F7}});
}

Dissector ptpDissector()
{
    return dissectorFor<walkPtp<false>>(
        "PTP", "ptp", {{Selector::EtherType, 0x88F7}, {Selector::UdpPort, 319}, {Selector::UdpPort, 320}});
}

Dissector doipDissector()
{
    return dissectorFor<walkDoip>("DoIP", "doip", {{Selector::UdpPort, 13400}, {Selector::TcpPort, 13400}});
}

/// No standard gives a port, but most configurations use this one.
Dissector udpNmDissector()
{
    return dissectorFor<walkUdpNm>("UDP-NM", "autosar-nm", {{Selector::UdpPort, 30500}});
}

Dissector dhcpDissector()
{
    return dissectorFor<walkDhcp>("DHCP", "dhcp", {{Selector::UdpPort, 67}, {Selector::UdpPort, 68}});
}

Dissector dltDissector()
{
    return dissectorFor<walkDlt>("DLT", "dlt", {{Selector::UdpPort, 3490}});
}

Dissector dltOverTcpDissector()
{
    return dissectorFor<walkDltSegment>("DLT", "dlt", {{Selector::TcpPort, 3490}});
}

Dissector dtlsDissector()
{
    return dissectorFor<walkDtls>(dtlsName, "dtls", {{Selector::AnyUdpPort}});
}

} // namespace reprowire::net
