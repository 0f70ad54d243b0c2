#include "core/analysis/period_index.h"

namespace reprowire::analysis {

PeriodIndex::PeriodIndex(const std::vector<Period>& periods)
{
    for (u32 i = 0; i < periods.size(); ++i) {
        if (periods[i].begin > periods[i].end)
            continue;
        m_entries.push_back({periods[i], i});
        m_sortedEnds.push_back(periods[i].end);
    }
    std::ranges::sort(m_entries, {}, [](const Entry& entry) { return std::pair(entry.period.begin, entry.position); });
    std::ranges::sort(m_sortedEnds);
    noteLatestEnds(m_entries);
}

Nanoseconds PeriodIndex::noteLatestEnds(std::span<Entry> entries)
{
    if (entries.empty())
        return INT64_MIN;
    const std::size_t middle = entries.size() / 2;
    entries[middle].latestEnd = std::max({entries[middle].period.end, noteLatestEnds(entries.first(middle)),
                                          noteLatestEnds(entries.subspan(middle + 1))});
    return entries[middle].latestEnd;
}

template <class Visit>
bool PeriodIndex::search(std::span<const Entry> entries, const Period& period, bool backwards, const Visit& visit)
{
    const std::size_t middle = entries.size() / 2;
    if (entries.empty() || period.begin > period.end || entries[middle].latestEnd < period.begin ||
        entries.front().period.begin > period.end)
        return false;
    const Entry& root = entries[middle];
    const std::span<const Entry> before = entries.first(middle);
    const std::span<const Entry> after = entries.subspan(middle + 1);
    return search(backwards ? after : before, period, backwards, visit) ||
           (root.period.begin <= period.end && root.period.end >= period.begin && visit(root.position)) ||
           search(backwards ? before : after, period, backwards, visit);
}

std::size_t PeriodIndex::count(const Period& period) const
{
    if (period.begin > period.end)
        return 0;
    const auto notBegun =
        std::ranges::partition_point(m_entries, [&](const Entry& entry) { return entry.period.begin <= period.end; });
    const auto notEnded = std::ranges::lower_bound(m_sortedEnds, period.begin);
    return static_cast<std::size_t>((notBegun - m_entries.begin()) - (notEnded - m_sortedEnds.begin()));
}

std::vector<u32> PeriodIndex::overlapping(const Period& period) const
{
    std::vector<u32> found;
    search(m_entries, period, false, [&](u32 position) {
        found.push_back(position);
        return false;
    });
    std::ranges::sort(found);
    return found;
}

std::optional<u32> PeriodIndex::first(const Period& period, bool backwards) const
{
    std::optional<u32> found;
    search(m_entries, period, backwards, [&](u32 position) {
        found = position;
        return true;
    });
    return found;
}

std::optional<u32> PeriodIndex::earliest(const Period& period) const
{
    return first(period, false);
}

std::optional<u32> PeriodIndex::latest(const Period& period) const
{
    return first(period, true);
}

} // namespace reprowire::analysis
