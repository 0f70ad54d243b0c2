#pragma once

#include "core/report/report.h"

namespace reprowire::report {

/// One object, with the keys that the manual lists. Only the `text` of a finding depends on the user's language.
std::string jsonReport(const ReportInput& input);

} // namespace reprowire::report
