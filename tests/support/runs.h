#pragma once

#include "core/transmit/transmitter.h"
#include "tests/support/analysed.h"

#include <nlohmann/json.hpp>

namespace reprowire::test {

/// A scenario that has run to its end. The test must be in a network of its own.
struct Run {
    explicit Run(const compose::Scenario& scenario, const std::string& interface = {});

    /// "passed", or why not.
    std::string verdict;
    /// What its peers were given.
    std::vector<nlohmann::json> received;
    QString capture;
};

} // namespace reprowire::test
