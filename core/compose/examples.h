#pragma once

#include "core/compose/scenario.h"

namespace reprowire::compose {

/// Short scenarios that each provoke one fault between simulated peers on loopback. The note of each is its title.
const std::vector<Scenario>& examples();

} // namespace reprowire::compose
