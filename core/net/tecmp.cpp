#include "core/net/tecmp.h"

#include <zlib.h>

namespace reprowire::net::tecmp {
namespace {

using namespace wire;

const Group tapped{"tecmp", "TECMP"};
const GeneratedField device{"tecmp.device_id", "Device", Type::Unsigned, {.caption = Caption::Summary}};
const GeneratedField interface {
    "tecmp.payload.interface_id", "Interface", Type::Unsigned
};
const GeneratedField moduleTime{"tecmp.payload.timestamp", "Time by the module's clock", Type::Timestamp};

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

} // namespace

std::vector<Tapped> framesIn(ByteView payload)
{
    constexpr std::size_t headerSize = 12;
    constexpr std::size_t entryHeaderSize = 16;
    constexpr u8 loggingStream = 3;
    constexpr u8 replayData = 10;
    constexpr u16 ethernetData = 0x80;
    // The top bits say whether the clock is synchronized.
    constexpr u64 timeBits = UINT64_MAX >> 2;

    std::vector<Tapped> frames;
    if (payload.size() < headerSize || (payload[5] != loggingStream && payload[5] != replayData) ||
        load<u16>(&payload[6], ByteOrder::Big) != ethernetData)
        return frames;
    for (ByteView rest = payload.subspan(headerSize); rest.size() > entryHeaderSize;) {
        const std::size_t size = load<u16>(&rest[12], ByteOrder::Big);
        // The rest is padding.
        if (size == 0)
            break;
        const ByteView data = clip(rest, entryHeaderSize, size);
        frames.push_back({{static_cast<Nanoseconds>(load<u64>(&rest[4], ByteOrder::Big) & timeBits),
                           load<u32>(rest.data(), ByteOrder::Big), load<u16>(payload.data(), ByteOrder::Big)},
                          withoutCheckSequence(data),
                          size - data.size()});
        rest = clip(rest, entryHeaderSize + size);
    }
    return frames;
}

void note(Cursor& cursor, const Origin& origin)
{
    const auto group = cursor.group(tapped);
    cursor.addGenerated(device, origin.device);
    cursor.addGenerated(interface, origin.interface);
    cursor.addGenerated(moduleTime, static_cast<u64>(origin.time));
}

Nanoseconds Clocks::shiftFor(const Origin& last, Nanoseconds arrival)
{
    // A module holds frames back for less than this, to fill its packets.
    constexpr Nanoseconds longestDelay = 2 * second;
    Nanoseconds& shift = m_shifts[last.device];
    if (const Nanoseconds needed = arrival - last.time; needed > shift + longestDelay || needed < shift - longestDelay)
        shift = needed;
    return shift;
}

} // namespace reprowire::net::tecmp
