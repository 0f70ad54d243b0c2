#pragma once

#include "core/analysis/analysis_result.h"
#include "core/session/listing.h"

namespace reprowire::session {

/// What the user is looking at: nodes of the System view, a finding, or everything if neither is set. It holds keys,
/// so that it stays valid when the analysis result is replaced.
struct SystemSelection {
    std::vector<std::string> nodeKeys{};
    std::string finding{};
    /// Shows only the rows of the evidence.
    bool onlyEvidence = false;
    /// The key of a delivery, and the step of it whose evidence is shown.
    std::string delivery{};
    analysis::Step step{};

    static SystemSelection on(const analysis::Finding& finding) { return {{finding.nodeKey}, finding.key}; }

    bool isEmpty() const { return nodeKeys.empty() && finding.empty() && delivery.empty(); }
    /// A line that repeats another is replaced by that line.
    std::vector<const analysis::SystemNode*> nodesIn(const analysis::AnalysisResult& analysisResult) const;
    /// The record of the selected node. It is empty unless exactly one node is selected.
    analysis::RecordRef recordIn(const analysis::AnalysisResult& analysisResult) const;
    /// What the selected nodes are about, for `AnalysisResult::deliveriesAbout`. With no node, that is everything.
    std::vector<analysis::FindingSubject> subjectsIn(const analysis::AnalysisResult& analysisResult) const;
    /// The rows that prove the selected step or finding; null if neither is selected.
    const Rows* evidenceIn(const analysis::AnalysisResult& analysisResult) const;
    std::vector<analysis::LaneId> lanesIn(const analysis::AnalysisResult& analysisResult) const;
    /// The writers of the selected topics. It is empty unless all selected nodes are about topics.
    std::set<rtps::Guid> writersIn(const analysis::AnalysisResult& analysisResult) const;
    Scope scopeIn(const analysis::AnalysisResult& analysisResult) const;
    /// "WheelState › Writer in sensor"
    std::string titleIn(const analysis::AnalysisResult& analysisResult) const;
    bool operator==(const SystemSelection&) const = default;
};

} // namespace reprowire::session
