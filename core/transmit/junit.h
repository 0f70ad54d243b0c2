#pragma once

#include "core/transmit/transmitter.h"

namespace reprowire::transmit {

/// Writes one test case for each step. A step that the run did not carry out is marked as skipped.
std::string junitOf(const std::string& name, const compose::Scenario& scenario, const Transmitter::RunStatus& end);

} // namespace reprowire::transmit
