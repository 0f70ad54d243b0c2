#pragma once

#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {

/// Adds what is known of a writer's samples: their type, their instances, and those that do not fit.
void describeContents(DdsReporter& reporter, const Endpoint& writer, SystemNodeId writerItem);

} // namespace reprowire::analysis::dds
