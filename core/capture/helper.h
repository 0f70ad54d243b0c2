#pragma once

#include "core/util/result.h"

#include <vector>

class QProcess;

namespace reprowire::capture {

/// The capture helper is in the same folder as the running program.
std::string helperPath();
Result<> startHelper(QProcess& process, const std::vector<std::string>& arguments);
/// Why a helper has ended with a failure. It is empty if the helper has not said why.
std::string helperError(QProcess& process);

} // namespace reprowire::capture
