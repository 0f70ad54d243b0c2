#include "core/analysis/report_builder.h"

#include "core/analysis/capture_findings.h"

namespace reprowire::analysis {

ReportBuilder::ReportBuilder(const index::DecodeSettings& userSettings, const Thresholds& limits, Coverage seen)
    : thresholds(limits),
      coverage(std::move(seen)),
      m_result{.origin = coverage.origin, .period = coverage.period, .settings = userSettings, .records = m_records}
{
}

Finding& ReportBuilder::doubtIfFramesDropped(Finding& finding) const
{
    if (coverage.drops > 0)
        finding.addCaveat(captureDroppedFrames);
    return finding;
}

LaneId ReportBuilder::addLane(Lane lane)
{
    m_result.lanes.push_back(std::move(lane));
    return static_cast<LaneId>(m_result.lanes.size() - 1);
}

AnalysisResult ReportBuilder::finish() &&
{
    std::vector<Finding>& findings = m_result.findings;
    const auto rank = [](const Finding& finding) {
        const std::vector<Period>& periods = finding.evidence.periods;
        return std::pair(-static_cast<int>(finding.severity), periods.empty() ? never : periods.front().begin);
    };
    std::stable_sort(findings.begin(), findings.end(),
                     [&](const Finding& left, const Finding& right) { return rank(left) < rank(right); });
    for (u32 i = 0; i < findings.size(); ++i) {
        std::vector<RowId>& rows = findings[i].evidence.rows;
        std::sort(rows.begin(), rows.end());
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
        for (const RowId row : rows)
            m_result.citations.emplace_back(row, i);
    }
    std::sort(m_result.citations.begin(), m_result.citations.end());
    buildSystemTree(m_result);
    return std::move(m_result);
}

} // namespace reprowire::analysis
