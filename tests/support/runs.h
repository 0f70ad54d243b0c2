#pragma once

#include "core/transmit/transmitter.h"
#include "tests/support/analysed.h"

#include <nlohmann/json.hpp>

namespace reprowire::test {

/// A scenario that has run to its end. The test must be in its own network namespace.
struct Run {
    explicit Run(const compose::Scenario& scenario, const std::string& interface = {});

    /// "passed", or the reason why the run failed.
    std::string verdict;
    /// The messages and samples that the scenario's peers received.
    std::vector<nlohmann::json> received;
    /// The text of each outcome, by the number of its step, counted from 1.
    std::map<std::size_t, std::string> results;
    QString capture;
};

} // namespace reprowire::test
