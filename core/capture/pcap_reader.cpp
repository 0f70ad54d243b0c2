#include "core/capture/pcap_reader.h"

namespace reprowire::capture {

const PcapReader::Variant* PcapReader::variantOf(ByteView magic)
{
    // The last variant is the patched format that some routers' tcpdump still writes.
    static constexpr std::array variants{Variant{0xA1B2C3D4, 1000, 16}, Variant{0xA1B23C4D, 1, 16},
                                         Variant{0xA1B2CD34, 1000, 24}};
    for (const Variant& variant : variants) {
        for (const ByteOrder order : {ByteOrder::Big, ByteOrder::Little}) {
            if (load<u32>(magic.data(), order) == variant.magic)
                return &variant;
        }
    }
    return nullptr;
}

PcapReader::PcapReader(const Source& source, const std::atomic<bool>& cancel, const Variant& variant)
    : Container(source, cancel), m_variant(variant)
{
    const ByteView header = peek(24);
    if (header.empty())
        return;
    m_order = load<u32>(header.data(), ByteOrder::Big) == variant.magic ? ByteOrder::Big : ByteOrder::Little;
    // The upper half of the link type describes the frame check sequence.
    m_interfaces.push_back({static_cast<u16>(load<u32>(&header[20], m_order)), load<u32>(&header[16], m_order)});
    m_offset = header.size();
}

bool PcapReader::next(Record& record)
{
    const std::size_t headerSize = m_variant.recordHeaderSize;
    const ByteView header = peek(headerSize);
    if (header.empty())
        return false;
    const Nanoseconds time =
        load<u32>(header.data(), m_order) * second + load<u32>(&header[4], m_order) * m_variant.tick;
    const u32 size = load<u32>(&header[8], m_order);
    const u32 originalSize = load<u32>(&header[12], m_order);
    if (size > largestFrame)
        return damaged(phrase("a frame claims {} bytes, and the limit is {}", size, largestFrame));
    if (time == 0 && size == 0 && originalSize == 0)
        return damaged(phrase("there are only zeros where a frame should start"));

    const ByteView whole = peek(headerSize + size);
    if (whole.empty())
        return false;
    record.kind = Record::Kind::Frame;
    record.frame = {m_offset + headerSize, time, size, std::max(size, originalSize), 0};
    record.data = whole.subspan(headerSize);
    m_offset += whole.size();
    return true;
}

} // namespace reprowire::capture
