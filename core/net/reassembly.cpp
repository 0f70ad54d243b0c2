#include "core/net/reassembly.h"

namespace reprowire::net {

void Reassembly::add(u64 position, ExtentView piece)
{
    for (const Extent& extent : piece) {
        const auto last = splitAt(position + extent.size);
        for (auto covered = splitAt(position); covered != last; covered = m_pieces.erase(covered))
            m_received -= covered->second.size;
        m_pieces.emplace_hint(last, position, extent);
        m_received += extent.size;
        position += extent.size;
    }
}

bool Reassembly::isComplete() const
{
    return m_size && *m_size <= largestSize && m_received >= *m_size && holes().empty();
}

void Reassembly::forEachPiece(ByteRange range, const std::function<void(u64, const Extent&)>& visit) const
{
    auto piece = m_pieces.upper_bound(range.begin);
    if (piece != m_pieces.begin())
        --piece;
    for (; piece != m_pieces.end() && piece->first < range.end; ++piece) {
        const auto& [start, extent] = *piece;
        const u64 from = std::max(start, range.begin);
        if (const u64 to = std::min(start + extent.size, range.end); from < to)
            visit(from, {extent.offset + (from - start), static_cast<u32>(to - from), extent.frame});
    }
}

Extents Reassembly::extents(ByteRange range) const
{
    Extents found;
    forEachPiece(range, [&](u64, const Extent& piece) { found.push_back(piece); });
    return found;
}

std::vector<ByteRange> Reassembly::holes() const
{
    const u64 end = m_size.value_or(UINT64_MAX);
    std::vector<ByteRange> found;
    u64 reached = 0;
    for (const auto& [position, extent] : m_pieces) {
        if (position >= end)
            break;
        if (position > reached)
            found.push_back({reached, position});
        reached = position + extent.size;
    }
    if (reached < end)
        found.push_back({reached, end});
    return found;
}

/// Returns the first piece that starts at or after the position, after splitting a piece that spans the position.
Reassembly::Pieces::iterator Reassembly::splitAt(u64 position)
{
    const auto after = m_pieces.lower_bound(position);
    if (after == m_pieces.begin())
        return after;
    auto& [start, extent] = *std::prev(after);
    if (start + extent.size <= position)
        return after;
    const auto kept = static_cast<u32>(position - start);
    const Extent tail{extent.offset + kept, extent.size - kept, extent.frame};
    extent.size = kept;
    return m_pieces.emplace_hint(after, position, tail);
}

} // namespace reprowire::net
