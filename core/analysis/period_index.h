#pragma once

#include "core/analysis/evidence.h"

#include <optional>

namespace reprowire::analysis {

/// Finds the periods that overlap a given one, without looking at the others. Periods that only touch also overlap, and
/// a period with a negative length overlaps none. The results are positions in the list that was given.
class PeriodIndex {
public:
    explicit PeriodIndex(const std::vector<Period>& periods);

    std::size_t count(const Period& period) const;
    /// The positions are sorted.
    std::vector<u32> overlapping(const Period& period) const;
    /// The overlapping period that begins first, and the one that begins last.
    std::optional<u32> earliest(const Period& period) const;
    std::optional<u32> latest(const Period& period) const;

private:
    /// The entries are sorted by their start. They also form a binary tree: the root of a range is its middle entry.
    struct Entry {
        Period period{};
        u32 position = 0;
        /// The latest end in the range of which the entry is the root.
        Nanoseconds latestEnd = 0;
    };

    static Nanoseconds noteLatestEnds(std::span<Entry> entries);
    /// Visits the overlapping entries until `visit` returns true.
    template <class Visit>
    static bool search(std::span<const Entry> entries, const Period& period, bool backwards, const Visit& visit);
    std::optional<u32> first(const Period& period, bool backwards) const;

    std::vector<Entry> m_entries;
    std::vector<Nanoseconds> m_sortedEnds;
};

} // namespace reprowire::analysis
