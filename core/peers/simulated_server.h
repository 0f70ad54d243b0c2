#pragma once

#include "core/compose/scenario.h"

namespace reprowire::peers {

/// Changes the scenario so that the SOME/IP request of that step goes to a simulated server on loopback, and an answer
/// is expected. Returns the new index of the step.
Result<std::size_t> sendToSimulatedServer(compose::Scenario& scenario, std::size_t step);

} // namespace reprowire::peers
