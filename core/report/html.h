#pragma once

#include "core/report/report.h"

namespace reprowire::report {

/// One page that loads nothing and runs no script.
std::string htmlReport(const Subject& subject);

} // namespace reprowire::report
