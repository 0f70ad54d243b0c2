#pragma once

#include "core/report/report.h"

namespace reprowire::report {

/// A single page that loads no other file and runs no script.
std::string htmlReport(const ReportInput& input);

} // namespace reprowire::report
