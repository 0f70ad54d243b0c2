#pragma once

#include "core/testing/suite_choice.h"

namespace reprowire::testing {

/// With a `client`, the suite tests that host as a client of the service. Otherwise it tests the server.
SuiteChoice serviceSuiteFor(const analysis::ServiceRecord& service, const std::optional<net::IpAddress>& client,
                            const index::Snapshot& snapshot, const std::atomic<bool>& cancel);

} // namespace reprowire::testing
