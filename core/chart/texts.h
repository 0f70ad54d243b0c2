#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

/// A few lines about a marker, for a tooltip.
std::string describe(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot, View view,
                     const Plot::Marker& marker);
/// Every value that the request covers, not only those that a plot has room for. `take` gets one line at a time, and
/// may throw to end the work.
void writeCsv(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot, const Request& request,
              const std::function<void(std::string_view)>& take);

} // namespace reprowire::chart
