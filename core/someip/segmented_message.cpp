#include "core/someip/segmented_message.h"

namespace reprowire::someip {

std::optional<net::Extents> SegmentedMessage::add(const Message& segment, const net::Located& located, Overlap overlap)
{
    const auto [offset, more] = segment.segment.value_or(Segment{});
    const net::ByteRange range{offset, offset + segment.payload.size()};
    std::vector<std::pair<u64, net::Extent>> earlier;
    if (overlap == Overlap::First)
        m_pieces.forEachPiece(range,
                              [&](u64 position, const net::Extent& piece) { earlier.emplace_back(position, piece); });
    m_pieces.add(range.begin, located.part(segment.payload).where());
    for (const auto& [position, piece] : earlier)
        m_pieces.add(position, {&piece, 1});
    if (!more)
        m_pieces.setSize(range.end);
    if (!m_pieces.isComplete())
        return std::nullopt;

    // The header is that of the last segment used (PRS_SOMEIP_00745).
    net::Extents extents = located.part(located.bytes.first(headerSize)).where();
    net::appendSlice(extents, m_pieces.extents(), 0);
    return extents;
}

} // namespace reprowire::someip
