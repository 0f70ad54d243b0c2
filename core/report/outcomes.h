#pragma once

#include "core/chart/plot.h"
#include "core/report/report.h"
#include "core/requirements/outcome.h"

namespace reprowire::report {

/// For the charts of HTML, the outcomes must have been added to the analysis result.
std::string write(const requirements::Outcomes& outcomes, const ReportInput& input, ReportFormat format,
                  const std::atomic<bool>& cancelled = {});
/// An untested requirement is a skipped case.
std::string junitOf(const requirements::Outcomes& outcomes, const ReportInput& input);
/// The timeline that shows what a requirement measures.
chart::View viewFor(const requirements::Requirement& requirement);
/// "At 1.204 s, 412 ms was measured. Frames 7, 9"
std::string violationText(const requirements::Outcome& outcome, const requirements::Violation& violation,
                          const ReportInput& input);

} // namespace reprowire::report
