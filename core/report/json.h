#pragma once

#include "core/analysis/analysis_result.h"
#include "core/index/snapshot.h"

namespace reprowire::report {

/// One object, with the keys that the manual lists.
std::string jsonReport(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot);

} // namespace reprowire::report
