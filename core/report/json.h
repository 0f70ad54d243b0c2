#pragma once

#include "core/report/report.h"

namespace reprowire::report {

/// One object, with the keys that the manual lists. Only the `text` of a finding depends on the user's language.
std::string jsonReport(const ReportInput& input);
/// One object with the key `deliveries`, as the report has it.
std::string deliveriesJson(const ReportInput& input, const std::vector<const analysis::Delivery*>& deliveries);

} // namespace reprowire::report
