#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

/// More than this cannot be told apart in one chart.
constexpr std::size_t mostStreams = 8;

/// Those of the lanes that a view has something to show for: the ones with findings first, and idle ones last.
std::vector<LaneId> lanesFor(const analysis::AnalysisResult& analysisResult, std::vector<LaneId> lanes, View view);
/// The view that tells most about some lanes, or about a finding.
View viewFor(const analysis::AnalysisResult& analysisResult, const std::vector<LaneId>& lanes);
View viewFor(const analysis::AnalysisResult& analysisResult, const analysis::Finding& finding);
/// The whole capture, with a margin.
Period wholeOf(const analysis::AnalysisResult& analysisResult);
/// Its first occurrence with some traffic around it; the whole capture if single messages show in that.
Period windowFor(const analysis::AnalysisResult& analysisResult, const analysis::Finding& finding);

} // namespace reprowire::chart
