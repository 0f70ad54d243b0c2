#pragma once

#include "core/transmit/transmitter.h"

namespace reprowire::transmit {

/// A test case for each step: passed, failed or, after the end of the run, skipped.
std::string junitOf(const std::string& name, const compose::Scenario& scenario, const Transmitter::Status& end);

} // namespace reprowire::transmit
