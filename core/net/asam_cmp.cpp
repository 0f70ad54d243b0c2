#include "core/net/asam_cmp.h"

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

constexpr u8 cmpDataMessage = 1;
constexpr u8 cmpEthernet = 8;
constexpr std::size_t cmpMessageHeaderSize = 16;
constexpr std::size_t cmpEthernetHeaderSize = 6;

const Group cmp{"asam-cmp", "ASAM CMP"};
const U8 cmpVersion{"asam-cmp.version", "Version"};
const U8 cmpReserved{"asam-cmp.reserved", "Reserved", Hex};
const U16 cmpDevice{"asam-cmp.device_id", "Device", Hex, {.caption = Caption::Summary}};
const U8 cmpMessageType{"asam-cmp.msg_type",
                        "Message type",
                        Unsigned,
                        {.names = {{cmpDataMessage, "Data"}, {2, "Control"}, {3, "Status"}, {0xFF, "Vendor-defined"}}}};
const U8 cmpStream{"asam-cmp.stream_id", "Stream", Hex};
const U16 cmpCounter{"asam-cmp.stream_seq_cnt", "Sequence counter"};
const Number<u64> cmpTime{"asam-cmp.msg.timestamp", "Time by the module's clock", Timestamp};
const U32 cmpInterface{"asam-cmp.msg.interface_id", "Interface", Hex};
const Bits cmpSegment{"asam-cmp.msg.common_flags.seg",
                      "Segment",
                      0x0C,
                      Unsigned,
                      {.names = {{0, "whole"}, {1, "first"}, {2, "intermediate"}, {3, "last"}}}};
const Bits cmpOverflow{"asam-cmp.msg.common_flags.overflow", "Overflow", 0x20};
const Bits cmpPayloadError{"asam-cmp.msg.common_flags.error_in_payload", "Error in the payload", 0x40};
const U8 cmpFlags{"asam-cmp.msg.common_flags", "Flags", Hex, {.bits = {&cmpSegment, &cmpOverflow, &cmpPayloadError}}};
const U8 cmpPayloadType{"asam-cmp.msg.payload_type",
                        "Payload type",
                        Unsigned,
                        {.names = {{1, "CAN"}, {2, "CAN FD"}, {3, "LIN"}, {4, "FlexRay"}, {cmpEthernet, "Ethernet"}}}};
const U16 cmpPayloadLength{"asam-cmp.msg.payload_length", "Payload length"};
const U16 cmpEthernetFlags{"asam-cmp.msg.eth.flags", "Ethernet flags", Hex};
const U16 cmpEthernetReserved{"asam-cmp.msg.eth.res", "Reserved", Hex};
const U16 cmpFrameLength{"asam-cmp.msg.eth.payload_length", "Frame length"};

struct CmpPacket {
    ModuleStatus status{};
    bool hasData = false;
    std::vector<InnerFrame> frames{};
};

struct CmpMessage {
    Nanoseconds time = 0;
    u32 interface = 0;
    u8 flags = 0;
    u8 type = 0;
    u16 length = 0;
};

CmpPacket walkCmpHeader(Cursor& cursor)
{
    cursor.read(cmpVersion);
    cursor.read(cmpReserved);
    const u32 module = cursor.read(cmpDevice);
    const bool hasData = cursor.read(cmpMessageType) == cmpDataMessage;
    // Each stream of a module has a counter of its own. The high bit keeps the id apart from those of TECMP.
    const u32 counted = 1U << 31 | module << 8 | cursor.read(cmpStream);
    return {{counted, cursor.read(cmpCounter)}, hasData};
}

CmpMessage walkCmpMessageHeader(Cursor& cursor)
{
    const auto time = static_cast<Nanoseconds>(cursor.read(cmpTime) & UINT64_MAX >> 2);
    return {time, cursor.read(cmpInterface), cursor.read(cmpFlags), cursor.read(cmpPayloadType),
            cursor.read(cmpPayloadLength)};
}

u16 walkCmpEthernetHeader(Cursor& cursor)
{
    cursor.read(cmpEthernetFlags);
    cursor.read(cmpEthernetReserved);
    return cursor.read(cmpFrameLength);
}

CmpPacket readCmpPacket(const Packet& packet)
{
    using enum InnerFrame::Segment;
    constexpr std::array segments{Whole, First, Intermediate, Last};
    Cursor cursor(packet.payload);
    CmpPacket whole = walkCmpHeader(cursor);
    while (whole.hasData && cursor.remaining() > cmpMessageHeaderSize) {
        const CmpMessage message = walkCmpMessageHeader(cursor);
        // An empty message is the start of the Ethernet padding.
        if (message.length == 0)
            break;
        whole.status.hasOverflowed = whole.status.hasOverflowed || cmpOverflow.in(message.flags);
        Cursor payload(clip(cursor.unread(), 0, message.length));
        cursor.skip(payload.remaining());
        if (message.type != cmpEthernet)
            continue;
        // Only the first segment has the Ethernet header, whose length is that of the whole frame.
        const InnerFrame::Segment segment = segments[cmpSegment.of(message.flags)];
        std::size_t size = message.length;
        if (segment == Whole || segment == First)
            size = std::min<std::size_t>(walkCmpEthernetHeader(payload),
                                         segment == First ? size - cmpEthernetHeaderSize : SIZE_MAX);
        if (const ByteView data = clip(payload.unread(), 0, size); !data.empty())
            whole.frames.push_back({.data = data,
                                    .missing = size - data.size(),
                                    .device = whole.status.device >> 8,
                                    .time = message.time,
                                    .interface = message.interface,
                                    .segment = segment});
    }
    return whole;
}

void walkCmpHeadersOfFrame(Cursor& cursor)
{
    const auto group = cursor.group(cmp);
    walkCmpHeader(cursor);
    // The messages before the last one belong to other rows.
    cursor.skip(cursor.remaining() - std::min(cursor.remaining(), cmpMessageHeaderSize + cmpEthernetHeaderSize));
    walkCmpMessageHeader(cursor);
    if (cursor.remaining() > 0)
        walkCmpEthernetHeader(cursor);
}

} // namespace

Dissector asamCmpDissector()
{
    return {.name = "ASAM CMP",
            .bindings = {{Selector::EtherType, 0x99FE}},
            .fieldPrefixes = {"asam-cmp"},
            .recognize = [](const Packet& packet) { return !packet.payload.empty() && packet.payload[0] != 0; },
            .walk =
                [](Cursor& cursor, Packet& /*packet*/) {
                    const auto group = cursor.group(cmp);
                    walkCmpHeader(cursor);
                },
            .encapsulation =
                Encapsulation{[](const Packet& packet) { return readCmpPacket(packet).frames; }, walkCmpHeadersOfFrame,
                              [](const Packet& packet) { return readCmpPacket(packet).status; }}};
}

} // namespace reprowire::net
