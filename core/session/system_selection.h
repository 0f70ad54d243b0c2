#pragma once

#include "core/analysis/analysis_result.h"
#include "core/session/listing.h"

namespace reprowire::session {

/// What the user is looking at: items of the system, a finding, or with neither everything. It holds keys, so that it
/// outlasts an overview.
struct SystemSelection {
    std::vector<std::string> items{};
    std::string finding{};
    /// Of a finding.
    bool onlyEvidence = false;

    static SystemSelection on(const analysis::Finding& finding) { return {{finding.about}, finding.key()}; }

    bool isEmpty() const { return items.empty() && finding.empty(); }
    std::vector<const analysis::SystemNode*> itemsIn(const analysis::AnalysisResult& analysisResult) const;
    std::vector<analysis::LaneId> lanesIn(const analysis::AnalysisResult& analysisResult) const;
    Scope scopeIn(const analysis::AnalysisResult& analysisResult) const;
    /// "WheelState › Writer in sensor"
    std::string titleIn(const analysis::AnalysisResult& analysisResult) const;
    bool operator==(const SystemSelection&) const = default;
};

} // namespace reprowire::session
