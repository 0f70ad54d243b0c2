#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/coverage.h"
#include "core/analysis/thresholds.h"

namespace reprowire::analysis {

/// An overview in the making, with what every part of the analysis needs to add to it.
class ReportBuilder {
public:
    ReportBuilder(const index::DecodeSettings& userNames, const Thresholds& limits, Coverage seen)
        : names(userNames), thresholds(limits), coverage(std::move(seen))
    {
    }

    /// Gives the item that already has the key, if one does.
    SystemNodeId add(SystemNodeId parent, SystemNode item);
    SystemNodeId group(SystemNodeId parent, std::string title, std::string filter);
    LaneId add(Lane lane);
    void add(Finding finding) { m_analysisResult.findings.push_back(std::move(finding)); }

    void add(Pair pair) { m_analysisResult.pairs.push_back(std::move(pair)); }
    SystemNode& item(SystemNodeId id) { return m_analysisResult.items[id]; }
    bool has(const std::string& key) const { return m_analysisResult.itemsByKey.contains(key); }
    SystemNodeId idOf(const std::string& key) const { return m_analysisResult.itemsByKey.at(key); }
    Lane& lane(LaneId id) { return m_analysisResult.lanes[id]; }
    std::vector<LaneId> lanesOf(SystemNodeId id) const { return m_analysisResult.lanesOf(m_analysisResult.items[id]); }
    Nanoseconds end() const { return coverage.period.end; }
    /// "at 1.234 s", from the first frame.
    std::string at(Nanoseconds time) const;
    /// A sentence to follow a claim that something is missing; empty unless the capture dropped frames.
    std::string dropCaveat() const;

    AnalysisResult finish() &&;

    const index::DecodeSettings& names;
    const Thresholds& thresholds;
    const Coverage coverage;

private:
    AnalysisResult m_analysisResult;
};

/// A display filter for the frames from or to an address.
std::string hostFilter(const net::IpAddress& address);

} // namespace reprowire::analysis
