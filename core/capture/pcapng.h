#pragma once

#include "core/capture/frame.h"

/// The numbers of the pcapng format, and how its blocks are written. The capture helper shares this, so it uses no Qt.
namespace reprowire::capture::pcapng {

enum BlockType : u32 {
    sectionHeader = 0x0A0D0D0A,
    interfaceDescription = 1,
    obsoletePacket = 2,
    simplePacket = 3,
    interfaceStatistics = 5,
    enhancedPacket = 6,
    journalEntry = 9,
    custom = 0xBAD,
    customNotCopied = 0x40000BAD,
};

enum OptionCode : u16 {
    endOfOptions = 0,
    comment = 1,
    interfaceName = 2,
    application = 4,
    packetDropCount = 4,
    interfaceDrops = 5,
    systemDrops = 7,
    timeResolution = 9,
    timeOffset = 14,
};

constexpr u32 byteOrderMagic = 0x1A2B3C4D;
constexpr std::size_t longestOption = UINT16_MAX;

/// Calls `visit(code, value)` for each option that is complete.
template <class Visit>
void forEachOption(ByteView options, ByteOrder order, const Visit& visit)
{
    while (options.size() >= 4) {
        const u16 code = load<u16>(options.data(), order);
        const std::size_t size = load<u16>(&options[2], order);
        if (code == endOfOptions || size > options.size() - 4)
            return;
        visit(code, options.subspan(4, size));
        options = clip(options, 4 + size + paddingFor(size, 4));
    }
}

/// The size of the complete blocks at the start of little-endian pcapng data.
std::size_t sizeOfWholeBlocks(ByteView bytes);

/// Appends one block to a buffer. The destructor completes the block, so it can run out of memory.
class BlockWriter {
public:
    BlockWriter(Bytes& out, u32 type, ByteOrder order = ByteOrder::Little);
    BlockWriter(const BlockWriter&) = delete;
    ~BlockWriter() noexcept(false);

    BlockWriter& number(u64 value, std::size_t width);
    BlockWriter& timestamp(u64 ticks) { return number(ticks >> 32, 4).number(ticks, 4); }
    /// Appends the bytes, padded to a multiple of four.
    BlockWriter& bytes(ByteView value);
    BlockWriter& option(u16 code, ByteView value);
    BlockWriter& option(u16 code, u64 value, std::size_t width);

private:
    Bytes& m_out;
    std::size_t m_start;
    ByteOrder m_order;
    bool m_hasOptions = false;
};

void writeSectionHeader(Bytes& out, const std::vector<std::string>& comments = {});
/// Declares an interface whose timestamps are in nanoseconds.
void writeInterface(Bytes& out, const Interface& interface);
void writeFrame(Bytes& out, const Frame& frame, ByteView data, std::string_view text = {});
void writeDrops(Bytes& out, Nanoseconds time, u64 byInterface, u64 bySystem, u32 interface = 0);

} // namespace reprowire::capture::pcapng
