#pragma once

#include "core/report/report.h"

namespace reprowire::report {

/// A single page that loads no other file and runs no script. It throws once it is cancelled.
std::string htmlReport(const ReportInput& input, const std::atomic<bool>& cancelled);

} // namespace reprowire::report
