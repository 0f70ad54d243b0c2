#include "core/util/range_set.h"

#include <fmt/core.h>

namespace reprowire {

void RangeSet::add(Range range)
{
    if (range.last < range.first)
        return;
    if (empty() || m_ranges.back().last < range.first - 1) {
        m_ranges.push_back(range);
        return;
    }
    if (Range& top = m_ranges.back(); top.first <= range.first) {
        top.last = std::max(top.last, range.last);
        return;
    }
    const auto from = firstReaching(range.first - 1);
    auto to = from;
    for (; to != m_ranges.end() && to->first - 1 <= range.last; ++to)
        range = {std::min(range.first, to->first), std::max(range.last, to->last)};
    m_ranges.insert(m_ranges.erase(from, to), range);
}

void RangeSet::addAll(const RangeSet& other)
{
    Ranges all;
    std::merge(m_ranges.begin(), m_ranges.end(), other.m_ranges.begin(), other.m_ranges.end(), std::back_inserter(all),
               [](const Range& left, const Range& right) { return left.first < right.first; });
    m_ranges.clear();
    for (const Range& range : all)
        add(range);
}

Ranges RangeSet::missing(Range within) const
{
    Ranges holes;
    if (within.last < within.first)
        return holes;
    for (auto held = firstReaching(within.first); held != m_ranges.end() && held->first <= within.last; ++held) {
        if (held->first > within.first)
            holes.push_back({within.first, held->first - 1});
        if (held->last >= within.last)
            return holes;
        within.first = held->last + 1;
    }
    holes.push_back(within);
    return holes;
}

RangeSet RangeSet::without(const RangeSet& other) const
{
    RangeSet rest;
    for (const Range& range : m_ranges) {
        for (const Range& part : other.missing(range))
            rest.add(part);
    }
    return rest;
}

u64 RangeSet::count() const
{
    u64 sum = 0;
    for (const Range& range : m_ranges)
        sum += range.size();
    return sum;
}

Ranges::const_iterator RangeSet::firstReaching(i64 number) const
{
    return std::partition_point(m_ranges.begin(), m_ranges.end(),
                                [&](const Range& held) { return held.last < number; });
}

std::string rangesText(const Ranges& ranges)
{
    constexpr std::size_t mostShown = 8;
    std::string text;
    for (const Range& range : std::span(ranges).first(std::min(ranges.size(), mostShown))) {
        text += fmt::format("{}{}", text.empty() ? "" : ", ", range.first);
        if (range.last > range.first)
            text += fmt::format("–{}", range.last);
    }
    return ranges.size() > mostShown ? text + ", …" : text;
}

} // namespace reprowire
