#pragma once

#include "core/compose/scenario.h"

namespace reprowire::compose {

/// Short scenarios that each provoke one fault between simulated peers on loopback. A scenario's comment is its title.
const std::vector<Scenario>& examples();

} // namespace reprowire::compose
