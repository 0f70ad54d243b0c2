#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

/// A reader cannot tell more streams than this apart in one chart.
constexpr std::size_t mostStreams = 8;

/// Keeps the lanes for which the view has something to show. Lanes with findings come first, and idle lanes last.
std::vector<LaneId> lanesFor(const analysis::AnalysisResult& analysisResult, std::vector<LaneId> lanes, View view);
/// The view that best shows these lanes, or this finding.
View viewFor(const analysis::AnalysisResult& analysisResult, const std::vector<LaneId>& lanes);
View viewFor(const analysis::AnalysisResult& analysisResult, const analysis::Finding& finding);
/// The whole capture, with a margin.
Period wholeOf(const analysis::AnalysisResult& analysisResult);
/// The finding's first occurrence with some traffic around it. If the lane has so few events that each can be seen in a
/// chart of the whole capture, the window is the whole capture.
Period windowFor(const analysis::AnalysisResult& analysisResult, const analysis::Finding& finding);

} // namespace reprowire::chart
