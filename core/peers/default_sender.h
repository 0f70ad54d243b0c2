#pragma once

#include "core/compose/scenario.h"

namespace reprowire::peers {

/// Prepares steps that are about to be inserted at `place`. Each message goes through a peer that runs there and that
/// would send such a message, and otherwise keeps its link.
compose::Scenario sentThroughPeers(compose::Scenario added, const compose::Scenario& scenario, std::size_t place);

} // namespace reprowire::peers
