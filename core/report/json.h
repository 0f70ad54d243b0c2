#pragma once

#include "core/analysis/overview.h"
#include "core/index/snapshot.h"

namespace reprowire::report {

/// One object, with the keys that the manual lists.
std::string jsonReport(const analysis::Overview& overview, const index::Snapshot& snapshot);

} // namespace reprowire::report
