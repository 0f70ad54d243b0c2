#include "core/capture/pcapng.h"

#include <exception>

namespace reprowire::capture::pcapng {

std::size_t sizeOfWholeBlocks(ByteView bytes)
{
    constexpr std::size_t smallestBlock = 12;
    std::size_t total = 0;
    while (bytes.size() - total >= smallestBlock) {
        const std::size_t size = load<u32>(&bytes[total + 4], ByteOrder::Little);
        if (size < smallestBlock || size > bytes.size() - total)
            break;
        total += size;
    }
    return total;
}

BlockWriter::BlockWriter(Bytes& out, u32 type, ByteOrder order) : m_out(out), m_start(out.size()), m_order(order)
{
    number(type, 4).number(0, 4);
}

BlockWriter::~BlockWriter() noexcept(false)
{
    if (std::uncaught_exceptions() > 0)
        return;
    if (m_hasOptions)
        number(endOfOptions, 4);
    number(m_out.size() + 4 - m_start, 4);
    std::copy_n(&m_out[m_out.size() - 4], 4, &m_out[m_start + 4]);
}

BlockWriter& BlockWriter::number(u64 value, std::size_t width)
{
    appendNumber(m_out, value, width, m_order);
    return *this;
}

BlockWriter& BlockWriter::bytes(ByteView value)
{
    append(m_out, value);
    return number(0, paddingFor(value.size(), 4));
}

BlockWriter& BlockWriter::option(u16 code, ByteView value)
{
    m_hasOptions = true;
    value = clip(value, 0, longestOption);
    return number(code, 2).number(value.size(), 2).bytes(value);
}

BlockWriter& BlockWriter::option(u16 code, u64 value, std::size_t width)
{
    Bytes encoded;
    appendNumber(encoded, value, width, m_order);
    return option(code, encoded);
}

void writeSectionHeader(Bytes& out, const std::vector<std::string>& comments)
{
    constexpr u64 unknownLength = UINT64_MAX;
    BlockWriter block(out, sectionHeader);
    block.number(byteOrderMagic, 4)
        .number(1, 2)
        .number(0, 2)
        .number(unknownLength, 8)
        .option(application, asBytes("Reprowire " REPROWIRE_VERSION));
    for (const std::string& text : comments)
        block.option(comment, asBytes(text));
}

void writeInterface(Bytes& out, const Interface& interface)
{
    BlockWriter block(out, interfaceDescription);
    block.number(interface.linkType, 2).number(0, 2).number(interface.snapLength, 4).option(timeResolution, 9, 1);
    if (!interface.name.empty())
        block.option(interfaceName, asBytes(interface.name));
}

void writeFrame(Bytes& out, const Frame& frame, ByteView data, std::string_view text)
{
    BlockWriter block(out, enhancedPacket);
    block.number(frame.interface, 4).timestamp(static_cast<u64>(frame.time));
    block.number(data.size(), 4).number(frame.originalSize, 4).bytes(data);
    if (!text.empty())
        block.option(comment, asBytes(text));
}

void writeDrops(Bytes& out, Nanoseconds time, u64 byInterface, u64 bySystem, u32 interface)
{
    BlockWriter(out, interfaceStatistics)
        .number(interface, 4)
        .timestamp(static_cast<u64>(time))
        .option(interfaceDrops, byInterface, 8)
        .option(systemDrops, bySystem, 8);
}

} // namespace reprowire::capture::pcapng
