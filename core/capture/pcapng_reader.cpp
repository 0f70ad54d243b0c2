#include "core/capture/pcapng_reader.h"

#include <cmath>

namespace reprowire::capture {
namespace {

using namespace pcapng;

constexpr u32 largestBlock = 64 << 20;
constexpr std::size_t blockOverhead = 12;
constexpr std::size_t bodyOffset = 8;

} // namespace

Nanoseconds PcapngReader::Port::timeOf(u64 ticks) const
{
    // Unsigned, so that a damaged stamp wraps; the mask keeps differences of times from overflowing.
    constexpr u64 billion = 1'000'000'000;
    const int exponent = resolution & 0x7F;
    u64 time = ticks;
    if (resolution & 0x80) {
        const u64 seconds = exponent < 64 ? ticks >> exponent : 0;
        const u64 fraction = exponent < 64 ? ticks - (seconds << exponent) : ticks;
        time = seconds * billion + static_cast<u64>(std::ldexp(static_cast<double>(fraction), -exponent) * 1e9);
    } else {
        for (int digits = exponent; digits < 9; ++digits)
            time *= 10;
        for (int digits = exponent; digits > 9; --digits)
            time /= 10;
    }
    return static_cast<Nanoseconds>((time + static_cast<u64>(offsetSeconds) * billion) & (UINT64_MAX >> 2));
}

PcapngReader::PcapngReader(const Source& source, const std::atomic<bool>& cancel) : Container(source, cancel)
{
    // Read twice, so that a file with no usable header is refused when it is opened.
    Record header;
    PcapngReader::next(header);
    m_offset = 0;
}

bool PcapngReader::next(Record& record)
{
    const ByteView head = peek(blockOverhead);
    if (head.empty())
        return false;
    const u32 type = load<u32>(head.data(), m_order);
    if (type == sectionHeader) {
        m_order = load<u32>(&head[8], ByteOrder::Big) == byteOrderMagic ? ByteOrder::Big : ByteOrder::Little;
        if (load<u32>(&head[8], m_order) != byteOrderMagic)
            return damaged("a section header has no byte-order mark");
    }
    const u32 size = load<u32>(&head[4], m_order);
    if (size < blockOverhead || size > largestBlock || size % 4 != 0)
        return damaged(fmt::format("a block claims {} bytes, not a multiple of 4 from 12 to {}", size, largestBlock));
    const ByteView block = peek(size);
    if (block.empty())
        return false;
    if (const u32 repeated = load<u32>(&block[size - 4], m_order); repeated != size)
        return damaged(fmt::format("a block gives its length as {} at its start and {} at its end", size, repeated));

    record.kind = Record::Kind::Other;
    record.block = block;
    record.order = m_order;
    record.options = {};
    record.comment.clear();
    const ByteView body = block.subspan(bodyOffset, size - blockOverhead);
    bool good = true;
    switch (type) {
    case sectionHeader: good = readSection(body); break;
    case interfaceDescription: good = readInterface(body); break;
    case interfaceStatistics: good = readStatistics(body); break;
    case obsoletePacket:
    case enhancedPacket: good = readPacket(body, type, record); break;
    case simplePacket: good = readSimplePacket(body, record); break;
    case journalEntry:
    case custom:
    case customNotCopied: record.kind = Record::Kind::Numbered; break;
    default: break;
    }
    if (good)
        m_offset += size;
    return good;
}

bool PcapngReader::readSection(ByteView body)
{
    if (body.size() < 16)
        return damaged("a section header is too short");
    if (const u16 major = load<u16>(&body[4], m_order); major != 1)
        return damaged(fmt::format("a section has pcapng version {}, and only 1 is known", major));
    m_ports.clear();
    return true;
}

bool PcapngReader::readInterface(ByteView body)
{
    if (body.size() < 8)
        return damaged("an interface description is too short");
    Interface interface {
        load<u16>(body.data(), m_order), load<u32>(&body[4], m_order)
    };
    Port port{static_cast<u32>(m_interfaces.size())};
    forEachOption(body.subspan(8), m_order, [&](u16 code, ByteView value) {
        if (code == interfaceName)
            interface.name = beforeNul(asText(value));
        else if (code == timeResolution && value.size() == 1)
            port.resolution = value[0];
        else if (code == timeOffset && value.size() == 8)
            port.offsetSeconds = load<i64>(value.data(), m_order);
    });
    m_interfaces.push_back(std::move(interface));
    m_ports.push_back(port);
    return true;
}

bool PcapngReader::readStatistics(ByteView body)
{
    constexpr std::size_t headerSize = 12;
    if (body.size() < headerSize || load<u32>(body.data(), m_order) >= m_ports.size())
        return true;
    u64 drops = 0;
    forEachOption(body.subspan(headerSize), m_order, [&](u16 code, ByteView value) {
        if ((code == interfaceDrops || code == systemDrops) && value.size() == 8)
            drops += load<u64>(value.data(), m_order);
    });
    countDrops(m_ports[load<u32>(body.data(), m_order)], 0, drops);
    return true;
}

bool PcapngReader::readPacket(ByteView body, u32 type, Record& record)
{
    constexpr std::size_t headerSize = 20;
    if (body.size() < headerSize)
        return damaged("a packet block is too short");
    const u32 portId = type == obsoletePacket ? load<u16>(body.data(), m_order) : load<u32>(body.data(), m_order);
    const u32 size = load<u32>(&body[12], m_order);
    if (portId >= m_ports.size())
        return damaged(fmt::format("a frame names interface {}, which its section does not describe", portId));
    if (size > body.size() - headerSize || size > largestFrame)
        return damaged(
            fmt::format("a frame claims {} bytes, more than its block or the limit of {}", size, largestFrame));

    Port& port = m_ports[portId];
    m_lastTime = port.timeOf(u64{load<u32>(&body[4], m_order)} << 32 | load<u32>(&body[8], m_order));
    record.kind = Record::Kind::Frame;
    record.frame = {m_offset + bodyOffset + headerSize, m_lastTime, size, std::max(size, load<u32>(&body[16], m_order)),
                    port.index};
    record.data = body.subspan(headerSize, size);
    record.options = clip(body, headerSize + size + paddingFor(size, 4));
    forEachOption(record.options, m_order, [&](u16 code, ByteView value) {
        if (code == comment)
            record.comment.append(record.comment.empty() ? "" : "\n").append(beforeNul(asText(value)));
        else if (code == packetDropCount && value.size() == 8)
            countDrops(port, load<u64>(value.data(), m_order), 0);
    });
    return true;
}

bool PcapngReader::readSimplePacket(ByteView body, Record& record)
{
    if (body.size() < 4 || m_ports.empty())
        return damaged("a simple packet block is too short, or comes before any interface");
    const u32 index = m_ports.front().index;
    const u32 snapLength = m_interfaces[index].snapLength;
    const u32 originalSize = load<u32>(body.data(), m_order);
    record.kind = Record::Kind::Frame;
    record.data = clip(body, 4, std::min({originalSize, snapLength ? snapLength : largestFrame, largestFrame}));
    // These blocks have no time; the last known one keeps the frames in order.
    record.frame = {m_offset + bodyOffset + 4, m_lastTime, static_cast<u32>(record.data.size()), originalSize, index};
    return true;
}

void PcapngReader::countDrops(Port& port, u64 betweenFrames, u64 inStatistics)
{
    // Both count the same frames, and statistics are running totals.
    m_drops -= std::max(port.dropsBetweenFrames, port.dropsInStatistics);
    port.dropsBetweenFrames += betweenFrames;
    port.dropsInStatistics = std::max(port.dropsInStatistics, inStatistics);
    m_drops += std::max(port.dropsBetweenFrames, port.dropsInStatistics);
}

} // namespace reprowire::capture
