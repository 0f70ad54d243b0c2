#include "core/net/arp.h"

#include <fmt/core.h>

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

constexpr u16 request = 1;
constexpr u16 reply = 2;

const Group arp{"arp", "ARP"};
const U16 hardwareType{"arp.hw.type", "Hardware type", Unsigned, {.names = {{1, "Ethernet"}}}};
const U16 protocolType{"arp.proto.type", "Protocol type", Hex, {.names = {{etherTypeIpv4, "IPv4"}}}};
const U8 hardwareSize{"arp.hw.size", "Hardware size"};
const U8 protocolSize{"arp.proto.size", "Protocol size"};
const U16 opcode{
    "arp.opcode", "Opcode", Unsigned, {.names = {{request, "request"}, {reply, "reply"}}, .caption = Caption::Summary}};
const Octets senderMac{"arp.src.hw_mac", "Sender MAC address", 6, Mac};
const U32 senderAddress{"arp.src.proto_ipv4", "Sender IP address", Ipv4};
const Octets targetMac{"arp.dst.hw_mac", "Target MAC address", 6, Mac};
const U32 targetAddress{"arp.dst.proto_ipv4", "Target IP address", Ipv4};

struct ArpMessage {
    /// It is 0 unless the message is whole, and is for IPv4 over Ethernet.
    u16 operation = 0;
    u64 mac = 0;
    IpAddress sender{};
    IpAddress target{};
};

ArpMessage walkArp(Cursor& cursor)
{
    const auto group = cursor.group(arp);
    cursor.read(hardwareType);
    const u16 protocol = cursor.read(protocolType);
    const u8 macSize = cursor.read(hardwareSize);
    const u8 addressSize = cursor.read(protocolSize);
    ArpMessage message{cursor.read(opcode)};
    if (protocol != etherTypeIpv4 || macSize != 6 || addressSize != 4)
        return {};
    message.mac = macOf(cursor.read(senderMac));
    message.sender = IpAddress::v4(cursor.read(senderAddress));
    cursor.read(targetMac);
    message.target = IpAddress::v4(cursor.read(targetAddress));
    return cursor.failed() ? ArpMessage() : message;
}

ArpMessage readArp(const Packet& packet)
{
    Cursor cursor(packet.payload);
    return walkArp(cursor);
}

void walkWithAddresses(Cursor& cursor, Packet& packet)
{
    const ArpMessage message = walkArp(cursor);
    packet.flow.source.address = message.sender;
    packet.flow.destination.address = message.target;
}

std::string summarize(const Packet& packet)
{
    const ArpMessage message = readArp(packet);
    if (message.operation == reply)
        return fmt::format("{} is at {}", message.sender.text(), macText(message.mac));
    if (message.operation != request)
        return "Not a request or a reply for IPv4";
    if (message.sender == message.target)
        return "Announcement of " + message.sender.text();
    if (message.sender.isUnspecified())
        return "Probe for " + message.target.text();
    return fmt::format("Who has {}? Tell {}", message.target.text(), message.sender.text());
}

ControlMessage controlMessageOf(const Packet& packet)
{
    const ArpMessage message = readArp(packet);
    if (message.operation == request)
        return AddressResolution{true, message.sender, message.target};
    return message.operation == reply ? AddressResolution{false, message.target, message.sender} : ControlMessage();
}

} // namespace

Dissector arpDissector()
{
    return {.name = "ARP",
            .bindings = {{Selector::EtherType, 0x0806}},
            .fieldPrefixes = {"arp"},
            .walk = walkWithAddresses,
            .summarize = summarize,
            .controlMessageOf = controlMessageOf};
}

} // namespace reprowire::net
