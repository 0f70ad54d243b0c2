#include "core/transmit/offload.h"

#include "core/transmit/frame_layout.h"

#include <boost/crc.hpp>

namespace reprowire::transmit {

namespace {

/// VIRTIO_NET_HDR_F_NEEDS_CSUM
constexpr u8 needsChecksum = 1;

} // namespace

void WireFrameRestorer::restore(const OffloadInfo& info, ByteView frame, const Visitor& visit)
{
    constexpr std::size_t addressesSize = 12;
    if (info.vlanTpid == 0 && info.gsoType == 0 && !(info.flags & needsChecksum))
        return visit(frame);
    m_frame.clear();
    append(m_frame, clip(frame, 0, addressesSize));
    if (info.vlanTpid != 0)
        appendNumber(m_frame, u32{info.vlanTpid} << 16 | info.vlanTci, 4, ByteOrder::Big);
    append(m_frame, clip(frame, addressesSize));
    const std::size_t checksumStart = info.checksumStart + m_frame.size() - frame.size();
    if (info.gsoType != 0 && split(info, checksumStart, visit))
        return;
    if (info.flags & needsChecksum)
        completeChecksum(checksumStart, info.checksumOffset);
    visit(m_frame);
}

bool WireFrameRestorer::split(const OffloadInfo& info, std::size_t checksumStart, const Visitor& visit)
{
    constexpr u8 finAndPush = 0x09;
    constexpr u8 congestionWindowReduced = 0x80;
    const FrameLayout layout(m_frame);
    // In a tunnel, the checksum that is left open belongs to an inner header.
    if (!layout.hasTransport() || info.gsoSize == 0 || layout.payload >= m_frame.size() ||
        (info.flags & needsChecksum && checksumStart != layout.transport))
        return false;
    const ByteView payload = clip(m_frame, layout.payload);
    for (std::size_t offset = 0; offset < payload.size(); offset += info.gsoSize) {
        m_segment.clear();
        append(m_segment, clip(m_frame, 0, layout.payload));
        append(m_segment, clip(payload, offset, info.gsoSize));
        if (layout.isV4())
            storeBigEndian(m_segment, layout.ip + 4, static_cast<u16>(layout.packet.ipId + offset / info.gsoSize));
        if (layout.isTcp()) {
            storeBigEndian(m_segment, layout.transport + 4, static_cast<u32>(layout.packet.tcp.sequence + offset));
            const bool isLast = offset + info.gsoSize >= payload.size();
            m_segment[layout.transport + 13] &=
                static_cast<u8>(~((isLast ? 0 : finAndPush) | (offset == 0 ? 0 : congestionWindowReduced)));
        }
        layout.updateHeaders(m_segment);
        visit(m_segment);
    }
    return true;
}

void WireFrameRestorer::completeChecksum(std::size_t start, std::size_t offset)
{
    // Only SCTP has its checksum at this offset, and that is a CRC-32C.
    constexpr std::size_t sctpOffset = 8;
    constexpr std::size_t udpOffset = 6;
    const ByteView covered = clip(m_frame, start);
    if (offset == sctpOffset && covered.size() >= offset + 4) {
        boost::crc_optimal<32, 0x1EDC6F41, UINT32_MAX, UINT32_MAX, true, true> crc;
        crc.process_bytes(covered.data(), covered.size());
        storeBigEndian(m_frame, start + offset, boost::endian::endian_reverse(static_cast<u32>(crc.checksum())));
    } else if (covered.size() >= offset + 2) {
        // The field already holds the sum of the pseudo-header.
        const u16 checksum = internetChecksum(covered);
        storeBigEndian(m_frame, start + offset, checksum == 0 && offset == udpOffset ? u16{UINT16_MAX} : checksum);
    }
}

} // namespace reprowire::transmit
