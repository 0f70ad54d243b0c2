#pragma once

#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {

/// Reports writers and readers whose topics nearly agree. Each stands for a topic that lacks the other kind.
void judgeNearMisses(DdsReporter& reporter, const std::vector<const Endpoint*>& writers,
                     const std::vector<const Endpoint*>& readers);

} // namespace reprowire::analysis::dds
