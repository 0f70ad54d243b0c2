#pragma once

#include "core/chart/plot.h"
#include "core/report/report.h"

/// The parts that all HTML reports share. A page loads no other file and runs no script.
namespace reprowire::report {

/// A page has at most this many charts of evidence, and as many sequence diagrams.
constexpr std::size_t mostCharts = 20;

/// `title` is text, and `body` is HTML.
std::string pageOf(std::string_view title, std::string_view body);
/// A paragraph in a muted colour for each text.
std::string asidesOf(const std::vector<std::string>& texts);
/// It is empty if the view has nothing to show for the lanes.
std::string chartOf(const analysis::AnalysisResult& analysisResult, chart::View view,
                    const std::vector<analysis::LaneId>& all, analysis::Period window,
                    const std::atomic<bool>& cancelled);
/// A picture that would be too small at the width of the page gets a scroll bar.
std::string pictureOf(const std::string& svg, double width);
/// A sequence diagram of the first rows.
std::string evidenceOf(const ReportInput& input, const std::vector<index::RowId>& rows, std::size_t mostArrows = 16);

} // namespace reprowire::report
