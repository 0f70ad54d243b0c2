#pragma once

#include "core/analysis/dds/scene.h"

namespace reprowire::analysis::dds {

/// Adds what is known of a writer's samples: their type, their instances, and those that do not fit.
void describeContents(Scene& scene, const Endpoint& writer, ItemId writerItem);

} // namespace reprowire::analysis::dds
