#pragma once

#include "core/analysis/coverage.h"
#include "core/analysis/overview.h"
#include "core/analysis/thresholds.h"

namespace reprowire::analysis {

/// An overview in the making, with what every part of the analysis needs to add to it.
class Survey {
public:
    Survey(const index::Names& userNames, const Thresholds& limits, Coverage seen)
        : names(userNames), thresholds(limits), coverage(std::move(seen))
    {
    }

    /// Gives the item that already has the key, if one does.
    ItemId add(ItemId parent, Item item);
    ItemId group(ItemId parent, std::string title, std::string filter);
    LaneId add(Lane lane);
    void add(Finding finding) { m_overview.findings.push_back(std::move(finding)); }

    void add(Pair pair) { m_overview.pairs.push_back(std::move(pair)); }
    Item& item(ItemId id) { return m_overview.items[id]; }
    bool has(const std::string& key) const { return m_overview.itemsByKey.contains(key); }
    ItemId idOf(const std::string& key) const { return m_overview.itemsByKey.at(key); }
    Lane& lane(LaneId id) { return m_overview.lanes[id]; }
    std::vector<LaneId> lanesOf(ItemId id) const { return m_overview.lanesOf(m_overview.items[id]); }
    Nanoseconds end() const { return coverage.period.end; }
    /// "at 1.234 s", from the first frame.
    std::string at(Nanoseconds time) const;
    /// A sentence to follow a claim that something is missing; empty unless the capture dropped frames.
    std::string dropCaveat() const;

    Overview finish() &&;

    const index::Names& names;
    const Thresholds& thresholds;
    const Coverage coverage;

private:
    Overview m_overview;
};

/// A display filter for the frames from or to an address.
std::string hostFilter(const net::IpAddress& address);

} // namespace reprowire::analysis
