#include "core/capture/pcapng_reader.h"

#include <cmath>

namespace reprowire::capture {
namespace {

using namespace pcapng;

constexpr u32 largestBlock = 64 << 20;
constexpr std::size_t blockOverhead = 12;
constexpr std::size_t bodyOffset = 8;

} // namespace

Nanoseconds PcapngReader::SectionInterface::timeOf(u64 ticks) const
{
    // The arithmetic is unsigned, so a damaged timestamp wraps. The mask keeps differences of times from overflowing.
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
    // The header is read here and again later, so that a file with no usable header is refused when it is opened.
    Record header;
    PcapngReader::next(header);
    forEachOption(header.options, m_order, [&](u16 code, ByteView value) {
        if (code == comment)
            m_comments.emplace_back(beforeNul(asText(value)));
    });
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
            return damaged(phrase("a section header has no byte-order mark"));
    }
    const u32 size = load<u32>(&head[4], m_order);
    if (size < blockOverhead || size > largestBlock || size % 4 != 0)
        return damaged(phrase("a block claims {} bytes, not a multiple of 4 from 12 to {}", size, largestBlock));
    const ByteView block = peek(size);
    if (block.empty())
        return false;
    if (const u32 repeated = load<u32>(&block[size - 4], m_order); repeated != size)
        return damaged(phrase("a block gives its length as {} at its start and {} at its end", size, repeated));

    record.kind = Record::Kind::Other;
    record.block = block;
    record.order = m_order;
    record.options = {};
    record.comment.clear();
    const ByteView body = block.subspan(bodyOffset, size - blockOverhead);
    bool good = true;
    switch (type) {
    case sectionHeader:
        good = readSection(body);
        record.options = clip(body, 16);
        break;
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
        return damaged(phrase("a section header is too short"));
    if (const u16 major = load<u16>(&body[4], m_order); major != 1)
        return damaged(phrase("a section has pcapng version {}, and only 1 is known", major));
    m_sectionInterfaces.clear();
    return true;
}

bool PcapngReader::readInterface(ByteView body)
{
    if (body.size() < 8)
        return damaged(phrase("an interface description is too short"));
    Interface interface {
        load<u16>(body.data(), m_order), load<u32>(&body[4], m_order)
    };
    SectionInterface described{static_cast<u32>(m_interfaces.size())};
    forEachOption(body.subspan(8), m_order, [&](u16 code, ByteView value) {
        if (code == interfaceName)
            interface.name = beforeNul(asText(value));
        else if (code == timeResolution && value.size() == 1)
            described.resolution = value[0];
        else if (code == timeOffset && value.size() == 8)
            described.offsetSeconds = load<i64>(value.data(), m_order);
    });
    m_interfaces.push_back(std::move(interface));
    m_sectionInterfaces.push_back(described);
    return true;
}

bool PcapngReader::readStatistics(ByteView body)
{
    constexpr std::size_t headerSize = 12;
    if (body.size() < headerSize || load<u32>(body.data(), m_order) >= m_sectionInterfaces.size())
        return true;
    u64 drops = 0;
    forEachOption(body.subspan(headerSize), m_order, [&](u16 code, ByteView value) {
        if ((code == interfaceDrops || code == systemDrops) && value.size() == 8)
            drops += load<u64>(value.data(), m_order);
    });
    countDrops(m_sectionInterfaces[load<u32>(body.data(), m_order)], 0, drops);
    return true;
}

bool PcapngReader::readPacket(ByteView body, u32 type, Record& record)
{
    constexpr std::size_t headerSize = 20;
    if (body.size() < headerSize)
        return damaged(phrase("a packet block is too short"));
    const u32 interfaceId = type == obsoletePacket ? load<u16>(body.data(), m_order) : load<u32>(body.data(), m_order);
    const u32 size = load<u32>(&body[12], m_order);
    if (interfaceId >= m_sectionInterfaces.size())
        return damaged(phrase("a frame names interface {}, which its section does not describe", interfaceId));
    if (size > body.size() - headerSize || size > largestFrame)
        return damaged(phrase("a frame claims {} bytes, more than its block or the limit of {}", size, largestFrame));

    SectionInterface& described = m_sectionInterfaces[interfaceId];
    m_lastTime = described.timeOf(u64{load<u32>(&body[4], m_order)} << 32 | load<u32>(&body[8], m_order));
    record.kind = Record::Kind::Frame;
    record.frame = {m_offset + bodyOffset + headerSize, m_lastTime, size, std::max(size, load<u32>(&body[16], m_order)),
                    described.index};
    record.data = body.subspan(headerSize, size);
    record.options = clip(body, headerSize + size + paddingFor(size, 4));
    forEachOption(record.options, m_order, [&](u16 code, ByteView value) {
        if (code == comment)
            record.comment.append(record.comment.empty() ? "" : "\n").append(beforeNul(asText(value)));
        else if (code == packetDropCount && value.size() == 8)
            countDrops(described, load<u64>(value.data(), m_order), 0);
    });
    return true;
}

bool PcapngReader::readSimplePacket(ByteView body, Record& record)
{
    if (body.size() < 4 || m_sectionInterfaces.empty())
        return damaged(phrase("a simple packet block is too short, or comes before any interface"));
    const u32 index = m_sectionInterfaces.front().index;
    const u32 snapLength = m_interfaces[index].snapLength;
    const u32 originalSize = load<u32>(body.data(), m_order);
    record.kind = Record::Kind::Frame;
    record.data = clip(body, 4, std::min({originalSize, snapLength ? snapLength : largestFrame, largestFrame}));
    // A simple packet block has no timestamp. Using the last known time keeps the frames in order.
    record.frame = {m_offset + bodyOffset + 4, m_lastTime, static_cast<u32>(record.data.size()), originalSize, index};
    return true;
}

void PcapngReader::countDrops(SectionInterface& described, u64 betweenFrames, u64 inStatistics)
{
    // Packet blocks and statistics blocks count the same dropped frames. The statistics are running totals.
    m_drops -= std::max(described.dropsBetweenFrames, described.dropsInStatistics);
    described.dropsBetweenFrames += betweenFrames;
    described.dropsInStatistics = std::max(described.dropsInStatistics, inStatistics);
    m_drops += std::max(described.dropsBetweenFrames, described.dropsInStatistics);
}

} // namespace reprowire::capture
