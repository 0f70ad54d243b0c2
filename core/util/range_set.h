#pragma once

#include "core/util/bytes.h"

#include <string>

namespace reprowire {

/// Both ends are included.
struct Range {
    i64 first = 0;
    i64 last = 0;

    u64 size() const { return static_cast<u64>(last - first) + 1; }
    bool operator==(const Range&) const = default;
};
using Ranges = std::vector<Range>;

/// A set of numbers, stored as ranges. Adding the next higher number needs no search and no allocation.
class RangeSet {
public:
    void add(Range range);
    void add(i64 number)
    {
        if (!empty() && m_ranges.back().last < number && m_ranges.back().last + 1 == number)
            m_ranges.back().last = number;
        else
            add({number, number});
    }
    void addAll(const RangeSet& other);

    bool contains(i64 number) const
    {
        return !empty() && number <= m_ranges.back().last &&
               (number >= m_ranges.back().first || firstReaching(number)->first <= number);
    }
    /// The parts of the range that are not in the set.
    Ranges missing(Range within) const;
    RangeSet without(const RangeSet& other) const;

    const Ranges& ranges() const { return m_ranges; }
    bool empty() const { return m_ranges.empty(); }
    u64 count() const;

private:
    Ranges::const_iterator firstReaching(i64 number) const;

    Ranges m_ranges;
};

/// "5, 7–9". A long list ends in an ellipsis.
std::string rangesText(const Ranges& ranges);

} // namespace reprowire
