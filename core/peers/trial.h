#pragma once

#include "core/compose/scenario.h"

namespace reprowire::peers {

/// Sends the SOME/IP request of that step to a simulated server on loopback instead, and expects an answer. Gives the
/// step's new place.
Result<std::size_t> sendToSimulatedServer(compose::Scenario& scenario, std::size_t step);

} // namespace reprowire::peers
