#pragma once

#include "core/analysis/finding.h"

namespace reprowire::analysis {

/// Links each finding to the one that explains it, and folds findings that differ only in their topic or node. It then
/// sorts them: the gravest first, equally grave ones in order of time, and folded ones directly after their first line.
void arrangeFindings(std::vector<Finding>& findings);

} // namespace reprowire::analysis
