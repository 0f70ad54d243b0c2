#pragma once

#include "core/index/observer.h"

#include <set>

namespace reprowire::analysis {

using index::FrameContext;
using index::RowId;

constexpr Nanoseconds never = INT64_MAX;

/// A row, and when it was captured.
struct Moment {
    Nanoseconds time = 0;
    RowId row = 0;
};

inline Moment momentOf(const FrameContext& frame)
{
    return {frame.time, frame.row};
}

struct Period {
    Nanoseconds begin = 0;
    Nanoseconds end = 0;

    Nanoseconds length() const { return end - begin; }
    bool contains(Nanoseconds time) const { return begin <= time && time <= end; }
    /// The result has a negative length if the two periods do not overlap.
    Period overlap(const Period& other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
    bool operator==(const Period&) const = default;
};

inline bool anyContains(const std::vector<Period>& periods, Nanoseconds time)
{
    return std::any_of(periods.begin(), periods.end(), [&](const Period& period) { return period.contains(time); });
}

/// The occurrences of one fault, with the rows that prove them. All are counted, and the first few hundred are kept.
struct Evidence {
    static constexpr std::size_t mostKept = 500;

    /// Adds one occurrence and the rows that prove it.
    void add(Period period, std::initializer_list<RowId> proof);
    void add(const Moment& at) { add({at.time, at.time}, {at.row}); }
    void add(const Moment& from, const Moment& to) { add({from.time, to.time}, {from.row, to.row}); }
    /// Adds a row to the proof without counting another occurrence.
    void cite(RowId row);
    /// Takes back an occurrence that was added with only this moment.
    void retract(const Moment& at);
    void merge(const Evidence& other);

    /// From the start of the first kept occurrence to the end of the last. There must be one.
    Period span() const { return {periods.front().begin, periods.back().end}; }

    explicit operator bool() const { return count > 0; }

    u64 count = 0;
    Nanoseconds longest = 0;
    std::vector<Period> periods{};
    std::vector<RowId> rows{};
};

/// A message that is sent again and again. It is much smaller than an `Evidence`, because every pair has several.
struct Repetition {
    void add(const Moment& at)
    {
        if (count++ == 0)
            first = at;
        last = at;
    }
    bool lasts(u32 times, Nanoseconds duration) const { return count >= times && last.time - first.time >= duration; }
    Period period() const { return {first.time, last.time}; }
    Evidence evidence() const
    {
        Evidence result;
        result.add(first, last);
        result.count = count;
        return result;
    }

    Moment first{};
    Moment last{};
    u32 count = 0;
};

} // namespace reprowire::analysis
