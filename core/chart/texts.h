#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

/// A few lines about a marker, for a tooltip.
std::string describe(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot, View view,
                     const Plot::Marker& marker);
/// Every value that the request covers, not only those that a plot has room for.
std::string csvOf(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot,
                  const Request& request);

} // namespace reprowire::chart
