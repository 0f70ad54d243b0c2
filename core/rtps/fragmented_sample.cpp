#include "core/rtps/fragmented_sample.h"

namespace reprowire::rtps {

namespace {

net::ByteRange bytesOf(const FragmentRange& fragments)
{
    return {fragments.offset(), std::min<u64>(fragments.last() * fragments.size, fragments.sampleSize)};
}

} // namespace

bool FragmentedSample::add(const FragmentRange& fragments, net::ExtentView payload)
{
    m_fragmentSize = fragments.size;
    m_pieces.setSize(fragments.sampleSize);
    m_pieces.add(fragments.offset(), payload);
    return m_pieces.isComplete();
}

void FragmentedSample::forEachOverlap(const FragmentRange& fragments,
                                      const std::function<void(u64, const net::Extent&)>& visit) const
{
    m_pieces.forEachPiece(bytesOf(fragments),
                          [&](u64 position, const net::Extent& piece) { visit(position - fragments.offset(), piece); });
}

bool FragmentedSample::contains(const FragmentRange& fragments) const
{
    const net::ByteRange range = bytesOf(fragments);
    u64 arrived = 0;
    m_pieces.forEachPiece(range, [&](u64 /*position*/, const net::Extent& piece) { arrived += piece.size; });
    return range.begin + arrived >= range.end;
}

NumberSet FragmentedSample::missingFragments() const
{
    const std::vector<net::ByteRange> holes = m_pieces.holes();
    if (m_fragmentSize == 0 || holes.empty())
        return {.base = 1};
    const auto numberAt = [&](u64 position) { return static_cast<i64>(position / m_fragmentSize) + 1; };
    NumberSet missing{.base = numberAt(holes.front().begin)};
    for (const net::ByteRange& hole : holes) {
        for (i64 number = numberAt(hole.begin); number <= numberAt(hole.end - 1); ++number) {
            if (!missing.add(number))
                return missing;
        }
    }
    return missing;
}

} // namespace reprowire::rtps
