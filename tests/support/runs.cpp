#include "tests/support/runs.h"

#include "tests/support/drafts.h"

namespace reprowire::test {

std::string verdictOf(const transmit::Transmitter::RunStatus& status)
{
    return status.running          ? "it does not end"
           : !status.error.empty() ? status.error
           : status.failure() ? fmt::format("step {}: {}", status.failedStep().value_or(0) + 1, status.failure()->text)
                              : "passed";
}

Run::Run(const compose::Scenario& scenario, const std::string& interface)
{
    const auto trafficLog = std::make_shared<transmit::TrafficLog>();
    // The lines are parsed after the run, because parsing them here would delay the peers.
    std::vector<std::string> given;
    transmit::Transmitter transmitter(trafficLog, [&](const std::string& line) { given.push_back(line); });
    transmitter.start(scenario, interface);
    const transmit::Transmitter::RunStatus status = transmitter.status(std::chrono::seconds(40));
    verdict = verdictOf(status);
    for (const auto& [step, outcome] : status.outcomes)
        results[step + 1] = outcome.text;
    for (const std::string& line : status.running ? std::vector<std::string>() : given)
        received.push_back(nlohmann::json::parse(line));
    static int count = 0;
    capture = writeFile(QString("run%1.pcapng").arg(++count), trafficLog->take());
}

Run runOf(const std::string& start, const std::string& rest)
{
    return Run(scenarioOf(start + rest));
}

} // namespace reprowire::test
