#pragma once

#include "core/analysis/analysis_result.h"
#include "core/index/snapshot.h"
#include "core/report/output.h"

#include <atomic>

namespace reprowire::report {

enum class ReportFormat : u8 { Text, Json, Html };

/// The snapshot must not be older than the analysis result.
struct ReportInput {
    /// The capture's name, as printable text.
    std::string name;
    const analysis::AnalysisResult& analysisResult;
    const index::Snapshot& snapshot;
    /// The text report then also lists the findings that differ from another only in their topic or node.
    bool listsRepeats = false;
    /// If the capture has just got the answers of Discover: one clause for each way in which they are incomplete.
    std::vector<std::string> gapsOfDiscover{};
};

/// The JSON has a part for each pair, so it can be far larger than the capture.
Result<> write(const ReportInput& input, ReportFormat format, const Output& output,
               const std::atomic<bool>& cancelled = {});
/// The same as one text.
std::string write(const ReportInput& input, ReportFormat format);

/// "1 error, 2 warnings", or "No findings"
std::string tally(const analysis::AnalysisResult& analysisResult);
/// "120 frames over 3.2 s, with 100 RTPS messages and 0 SOME/IP messages"
std::string extent(const analysis::AnalysisResult& analysisResult);
/// The warning that only a part of the capture was read, with the cause. It is empty for a complete capture.
std::string incompleteWarning(const analysis::AnalysisResult& analysisResult);
/// The same, and also what Discover lacks.
std::string incompleteWarning(const ReportInput& input);

} // namespace reprowire::report
