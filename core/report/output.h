#pragma once

#include "core/util/result.h"

#include <atomic>
#include <functional>

namespace reprowire::report {

/// Takes a report piece by piece, because it may be larger than the memory. A failure ends the report.
using Output = std::function<Result<>(std::string_view piece)>;

/// Takes one line with its line end. It may throw to end the work.
using TakeLine = std::function<void(std::string_view line)>;

/// Passes the lines of `make` to the output in large pieces. A failure of the output, or cancelling, ends `make`.
Result<> writeLines(const Output& output, const std::atomic<bool>& cancelled,
                    const std::function<void(const TakeLine&)>& make);

} // namespace reprowire::report
