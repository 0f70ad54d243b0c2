#include "tests/support/loggers.h"

#include "tests/support/support.h"

#include <QDateTime>
#include <zlib.h>

namespace reprowire::test {
namespace {

void put(Bytes& out, std::initializer_list<std::pair<u64, std::size_t>> numbers, ByteOrder order = ByteOrder::Little)
{
    for (const auto& [value, width] : numbers)
        appendNumber(out, value, width, order);
}

void putObject(Bytes& out, u32 type, u16 headerSize, ByteView rest)
{
    append(out, asBytes("LOBJ"));
    put(out, {{headerSize, 2}, {1, 2}, {16 + rest.size(), 4}, {type, 4}});
    append(out, rest);
    out.resize(out.size() + rest.size() % 4);
}

void putFrame(Bytes& out, ByteView frame, u64 time, std::size_t index)
{
    const u64 channel = 1 + index / 2 % 2;
    Bytes body;
    put(body, {{2, 4}, {0, 4}, {time, 8}});
    if (index % 2) {
        put(body, {{30, 2}, {0, 2}, {channel, 2}, {0, 2}, {0, 8}, {0, 4}, {0, 2}, {frame.size(), 2}, {0, 8}});
        append(body, frame);
        return putObject(out, 120, 32, body);
    }
    const auto word = [&](std::size_t offset) -> u64 { return load<u16>(&frame[offset], ByteOrder::Big); };
    const bool tagged = word(12) == 0x8100;
    const ByteView payload = frame.subspan(tagged ? 18 : 14);
    append(body, frame.subspan(6, 6));
    put(body, {{channel, 2}});
    append(body, frame.first(6));
    put(body, {{0, 2},
               {word(tagged ? 16 : 12), 2},
               {tagged ? 0x8100 : 0, 2},
               {tagged ? word(14) : 0, 2},
               {payload.size(), 2},
               {0, 8}});
    append(body, payload);
    putObject(out, 71, 32, body);
}

} // namespace

Bytes asBlf(const Traffic& traffic, const BlfStyle& style)
{
    const Nanoseconds start = traffic.frames.front().time / second * second;
    Bytes objects;
    for (std::size_t index = 0; index < traffic.frames.size(); ++index) {
        putFrame(objects, traffic.frames[index].data, static_cast<u64>(traffic.frames[index].time - start), index);
        // An event comment object, which a reader must not count as a frame.
        if (index % 7 == 0)
            putObject(objects, 92, 32, Bytes(33));
    }

    Bytes file(asBytes("LOGG").begin(), asBytes("LOGG").end());
    put(file, {{144, 4}});
    file.resize(40);
    const QDateTime local = QDateTime::fromSecsSinceEpoch(start / second);
    for (const int part : {local.date().year(), local.date().month(), local.date().dayOfWeek() % 7, local.date().day(),
                           local.time().hour(), local.time().minute(), local.time().second(), 0})
        put(file, {{static_cast<u64>(part), 2}});
    file.resize(144);
    for (std::size_t offset = 0; offset < objects.size(); offset += style.containerSize) {
        const ByteView content = clip(objects, offset, style.containerSize);
        uLongf size = compressBound(content.size());
        Bytes packed(size);
        compress(packed.data(), &size, content.data(), content.size());
        Bytes container;
        put(container, {{style.compressed ? 2 : 0, 8}, {content.size(), 8}});
        append(container, style.compressed ? ByteView(packed).first(size) : content);
        putObject(file, 10, 16, container);
    }
    // tshark 4.4 misses the frames at the very end of a file, so two containers of restore points follow them.
    Bytes restorePoints;
    put(restorePoints, {{0, 8}, {48, 8}});
    putObject(restorePoints, 115, 32, Bytes(32));
    putObject(file, 10, 16, restorePoints);
    putObject(file, 10, 16, restorePoints);
    return file;
}

Traffic asTecmp(const Traffic& traffic, std::size_t framesInPacket, Nanoseconds lag)
{
    Traffic packets;
    for (std::size_t index = 0; index < traffic.frames.size(); ++index) {
        const TestFrame& frame = traffic.frames[index];
        if (index % framesInPacket == 0)
            packets.frames.push_back(
                {0, hex(fmt::format("01005e000000 020000000001 99fe 0062 {:04x} 02 03 0080 0000 000f",
                                    packets.frames.size() + 1))});
        TestFrame& packet = packets.frames.back();
        packet.time = frame.time;
        put(packet.data, {{7, 4}, {static_cast<u64>(frame.time - lag), 8}, {frame.data.size() + 4, 2}, {0, 2}},
            ByteOrder::Big);
        append(packet.data, frame.data);
        put(packet.data, {{crc32_z(0, frame.data.data(), frame.data.size()), 4}});
    }
    return packets;
}

Traffic inSegments(const Traffic& traffic, ModuleFormat format, std::size_t segmentSize)
{
    Traffic packets;
    for (TestFrame frame : traffic.frames) {
        put(frame.data, {{crc32_z(0, frame.data.data(), frame.data.size()), 4}});
        for (std::size_t offset = 0; offset < frame.data.size(); offset += segmentSize) {
            const ByteView segment = clip(frame.data, offset, segmentSize);
            const bool isFirst = offset == 0;
            const bool isLast = offset + segmentSize >= frame.data.size();
            const std::size_t counter = packets.frames.size() + 1;
            std::string headers;
            if (format == ModuleFormat::Tecmp) {
                headers = fmt::format("0062 {:04x} 02 03 0080 0000 {:04x} 00000007 {:016x} {:04x} 0000", counter,
                                      0xC + 2 * isFirst + isLast, frame.time, segment.size());
            } else {
                const int position = isFirst ? !isLast : 2 + isLast;
                const std::string ethernet = isFirst ? fmt::format("00000000{:04x}", frame.data.size()) : "";
                headers = fmt::format("01 00 0062 01 00 {:04x} {:016x} 00000007 {:02x} 08 {:04x} {}", counter,
                                      frame.time, position << 2, ethernet.size() / 2 + segment.size(), ethernet);
            }
            packets.frames.push_back({frame.time, hex("01005e000000 020000000001 99fe" + headers + toHex(segment))});
        }
    }
    return packets;
}

} // namespace reprowire::test
