#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/coverage.h"
#include "core/analysis/thresholds.h"

namespace reprowire::analysis {

/// Collects the records, lanes and findings of an `AnalysisResult`.
class ReportBuilder {
public:
    ReportBuilder(const index::DecodeSettings& userSettings, const Thresholds& limits, Coverage seen);

    /// See `Finding::of`. The reference is valid until the next finding is added.
    template <class Values>
    Finding& add(Values values, const RecordRef& record, Evidence evidence, std::string_view variant = {})
    {
        return m_result.findings.emplace_back(Finding::of(std::move(values), record, std::move(evidence), variant));
    }
    /// Call this for a finding that says something is missing. It adds a caveat if the capture dropped frames.
    Finding& doubtIfFramesDropped(Finding& finding) const;

    LaneId addLane(Lane lane);
    Lane& lane(LaneId id) { return m_result.lanes[id]; }
    SystemRecords& records() { return *m_records; }
    DisplayNames names() const { return m_result.names(); }
    const index::DecodeSettings& settings() const { return m_result.settings; }
    /// The time at which the capture ends.
    Nanoseconds end() const { return coverage.period.end; }

    AnalysisResult finish() &&;

    const Thresholds& thresholds;
    const Coverage coverage;

private:
    std::shared_ptr<SystemRecords> m_records = std::make_shared<SystemRecords>();
    AnalysisResult m_result;
};

} // namespace reprowire::analysis
