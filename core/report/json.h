#pragma once

#include "core/report/report.h"

namespace reprowire::report {

/// One object, with the keys that the manual lists. Only the `text` of a finding depends on the user's language.
Result<> writeJsonReport(const ReportInput& input, const Output& output);
/// One object with the key `deliveries`, as the report has it, but only about these subjects.
Result<> writeDeliveriesJson(const ReportInput& input, const std::vector<analysis::FindingSubject>& subjects,
                             const Output& output);

} // namespace reprowire::report
