#pragma once

#include "core/testing/suite_choice.h"

namespace reprowire::testing {

/// Chooses the suite for a DDS writer or reader. The capture must have the endpoint's announcement.
SuiteChoice endpointSuiteFor(const analysis::EndpointRecord& endpoint, const index::Snapshot& snapshot,
                             const std::atomic<bool>& cancel);

} // namespace reprowire::testing
