#pragma once

#include "core/transmit/transmitter.h"
#include "tests/support/analysed.h"

#include <nlohmann/json.hpp>

namespace reprowire::test {

/// The start of a scenario, in which a client has subscribed to a server. It has five steps.
constexpr auto serviceAndClient = R"(steps:
- someip_server: {service: 0x1234}
- answer: {method: 1, echo: true}
- someip_client: {service: 0x1234}
- subscribe: 1
- await: subscribed
)";

/// "passed", or the reason why the run failed.
std::string verdictOf(const transmit::Transmitter::RunStatus& status);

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

/// Runs the scenario whose text is the two parts together.
Run runOf(const std::string& start, const std::string& rest);

} // namespace reprowire::test
