#pragma once

#include "core/chart/plot.h"
#include "core/compare/changes.h"
#include "core/report/report.h"

namespace reprowire::report {

/// It makes the profiles of the two runs side by side. It throws once it is cancelled.
compare::Changes changesBetween(const ReportInput& before, const ReportInput& after,
                                const std::atomic<bool>& cancelled = {});
std::string write(const compare::Changes& changes, const ReportInput& before, const ReportInput& after,
                  ReportFormat format, const std::atomic<bool>& cancelled = {});
/// The timeline that shows a change best.
chart::View viewFor(const compare::Change& change);

} // namespace reprowire::report
