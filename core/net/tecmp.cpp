#include "core/net/tecmp.h"

namespace reprowire::net {
namespace {

using namespace wire;
using enum FieldType;

constexpr u8 loggingStream = 3;
constexpr u8 replayData = 10;
constexpr u16 ethernetData = 0x80;

const Group tecmp{"tecmp", "TECMP"};
const U16 device{"tecmp.device_id", "Device", Unsigned, {.caption = Caption::Summary}};
const U16 counter{"tecmp.counter", "Counter"};
const U8 version{"tecmp.version", "Version"};
const U8 messageType{"tecmp.message_type",
                     "Message type",
                     Unsigned,
                     {.names = {{0, "Control message"},
                                {1, "Status device"},
                                {2, "Status bus"},
                                {loggingStream, "Logging stream"},
                                {4, "Status configuration"},
                                {replayData, "Replay data"},
                                {11, "Counter event"},
                                {12, "TimeSync event"}}}};
const U16 dataType{"tecmp.data_type",
                   "Data type",
                   Hex,
                   {.names = {{0, "None"},
                              {2, "CAN data"},
                              {3, "CAN FD data"},
                              {4, "LIN"},
                              {8, "FlexRay data"},
                              {ethernetData, "Ethernet II"}}}};
const U16 reserved{"tecmp.reserved", "Reserved", Hex};
const Bits deviceOverflow{"tecmp.dev_flags.device_overflow", "Device overflow", 0x8000};
const Bits multiFrame{"tecmp.dev_flags.multi_frame", "Multi frame", 0x0008};
const Bits spy{"tecmp.dev_flags.spy", "Spy", 0x0004};
const Bits startOfSegment{"tecmp.dev_flags.sos", "Start of segment", 0x0002};
const Bits endOfSegment{"tecmp.dev_flags.eos", "End of segment", 0x0001};
const U16 deviceFlags{"tecmp.dev_flags",
                      "Device flags",
                      Hex,
                      {.bits = {&deviceOverflow, &multiFrame, &spy, &startOfSegment, &endOfSegment}}};

struct TecmpHeader {
    u16 device = 0;
    u16 counter = 0;
    bool carriesEthernet = false;
    bool hasOverflowed = false;
    InnerFrame::Segment segment{};
};

TecmpHeader walkHeader(Cursor& cursor)
{
    using enum InnerFrame::Segment;
    TecmpHeader header;
    header.device = cursor.read(device);
    header.counter = cursor.read(counter);
    cursor.read(version);
    const u8 type = cursor.read(messageType);
    const u16 content = cursor.read(dataType);
    cursor.read(reserved);
    const u16 flags = cursor.read(deviceFlags);
    header.hasOverflowed = deviceOverflow.in(flags);
    if (startOfSegment.in(flags))
        header.segment = endOfSegment.in(flags) ? Whole : First;
    else
        header.segment = endOfSegment.in(flags) ? Last : IntermediateOrWhole;
    header.carriesEthernet =
        !cursor.failed() && (type == loggingStream || type == replayData) && content == ethernetData;
    return header;
}

const U32 interfaceId{"tecmp.payload.interface_id", "Interface"};
const Bits unsynchronized{"tecmp.payload.timestamp_synch_status", "Not synchronized", u64{1} << 63};
const Bits nanoseconds{"tecmp.payload.timestamp_ns", "Nanoseconds", UINT64_MAX >> 2, Unsigned};
const Number<u64> timeWord{
    "tecmp.payload.timestamp_word", "Status and time", Hex, {.bits = {&unsynchronized, &nanoseconds}}};
const GeneratedField moduleTime{"tecmp.payload.timestamp", "Time by the module's clock", Timestamp};
const U16 length{"tecmp.payload.length", "Length"};
const Bits dataOverflow{"tecmp.payload.data_flags.Overflow", "Overflow", 0x8000};
const Bits sentByDevice{"tecmp.payload.data_flags.tx", "Sent by the device", 0x4000};
const Bits crcError{"tecmp.payload.data_flags.crc_error", "CRC error", 0x2000};
const U16 dataFlags{"tecmp.payload.data_flags", "Data flags", Hex, {.bits = {&dataOverflow, &sentByDevice, &crcError}}};

constexpr std::size_t entryHeaderSize = 16;

struct EntryHeader {
    u32 interface = 0;
    Nanoseconds time = 0;
    std::size_t length = 0;
    bool hasOverflowed = false;
};

EntryHeader walkEntryHeader(Cursor& cursor)
{
    const u32 interface = cursor.read(interfaceId);
    const u64 time = nanoseconds.extract(cursor.read(timeWord));
    cursor.addGenerated(moduleTime, time);
    const u16 size = cursor.read(length);
    return {interface, static_cast<Nanoseconds>(time), size, dataOverflow.in(cursor.read(dataFlags))};
}

/// ASAM CMP has the same EtherType. Its first byte is a version, which is never 0.
bool isTecmp(const Packet& packet)
{
    Cursor cursor(packet.payload);
    const TecmpHeader header = walkHeader(cursor);
    return !cursor.failed() && (header.device <= UINT8_MAX || header.carriesEthernet);
}

void walkPacket(Cursor& cursor, Packet& /*packet*/)
{
    const auto group = cursor.group(tecmp);
    walkHeader(cursor);
}

void walkHeadersOfFrame(Cursor& cursor)
{
    const auto group = cursor.group(tecmp);
    walkHeader(cursor);
    // The entries before the last one belong to other rows.
    cursor.skip(cursor.remaining() - std::min(cursor.remaining(), entryHeaderSize));
    walkEntryHeader(cursor);
}

std::vector<InnerFrame> framesIn(const Packet& packet)
{
    Cursor cursor(packet.payload);
    const TecmpHeader header = walkHeader(cursor);
    std::vector<InnerFrame> frames;
    while (header.carriesEthernet && cursor.remaining() > entryHeaderSize) {
        const EntryHeader entry = walkEntryHeader(cursor);
        // An empty entry is the start of the Ethernet padding.
        if (entry.length == 0)
            break;
        const ByteView data = clip(cursor.unread(), 0, entry.length);
        cursor.skip(data.size());
        frames.push_back({.data = data,
                          .missing = entry.length - data.size(),
                          .device = header.device,
                          .time = entry.time,
                          .interface = entry.interface,
                          .segment = header.segment});
    }
    return frames;
}

ModuleStatus statusOf(const Packet& packet)
{
    Cursor cursor(packet.payload);
    const TecmpHeader header = walkHeader(cursor);
    ModuleStatus status{header.device, header.counter, header.hasOverflowed};
    while (header.carriesEthernet && cursor.remaining() > entryHeaderSize) {
        const EntryHeader entry = walkEntryHeader(cursor);
        status.hasOverflowed = status.hasOverflowed || (entry.hasOverflowed && entry.length > 0);
        cursor.skip(std::min(entry.length, cursor.remaining()));
    }
    return status;
}

} // namespace

Dissector tecmpDissector()
{
    return {.name = "TECMP",
            .bindings = {{Selector::EtherType, 0x99FE}, {Selector::EtherType, 0x2090}},
            .fieldPrefixes = {"tecmp"},
            .recognize = isTecmp,
            .walk = walkPacket,
            .encapsulation = Encapsulation{framesIn, walkHeadersOfFrame, statusOf}};
}

} // namespace reprowire::net
