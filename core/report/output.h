#pragma once

#include "core/util/result.h"

#include <functional>

namespace reprowire::report {

/// Takes a report piece by piece, because it may be larger than the memory. A failure ends the report.
using Output = std::function<Result<>(std::string_view piece)>;

} // namespace reprowire::report
