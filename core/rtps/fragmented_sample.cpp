#include "core/rtps/fragmented_sample.h"

namespace reprowire::rtps {

bool FragmentedSample::add(const FragmentRange& fragments, net::ExtentView payload)
{
    m_fragmentSize = fragments.size;
    m_pieces.setSize(fragments.sampleSize);
    m_pieces.add(fragments.offset(), payload);
    return m_pieces.isComplete();
}

std::vector<i64> FragmentedSample::missingFragments() const
{
    std::vector<i64> numbers;
    if (m_fragmentSize == 0)
        return numbers;
    const auto numberAt = [&](u64 position) { return static_cast<i64>(position / m_fragmentSize) + 1; };
    for (const net::ByteRange& hole : m_pieces.holes()) {
        for (i64 number = numberAt(hole.begin); number <= numberAt(hole.end - 1); ++number) {
            if (!numbers.empty() && number >= numbers.front() + NumberSet::mostBits)
                return numbers;
            if (numbers.empty() || number > numbers.back())
                numbers.push_back(number);
        }
    }
    return numbers;
}

} // namespace reprowire::rtps
