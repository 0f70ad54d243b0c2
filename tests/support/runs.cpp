#include "tests/support/runs.h"

namespace reprowire::test {

Run::Run(const compose::Scenario& scenario, const std::string& interface)
{
    const auto journal = std::make_shared<transmit::Journal>();
    transmit::Transmitter transmitter(
        journal, [this](const std::string& line) { received.push_back(nlohmann::json::parse(line)); });
    transmitter.start(scenario, interface);
    const transmit::Transmitter::Status status = transmitter.status(std::chrono::seconds(40));
    verdict = status.running          ? "it does not end"
              : !status.error.empty() ? status.error
              : status.failure()      ? fmt::format("step {}: {}", status.step + 1, status.failure()->text)
                                      : "passed";
    static int count = 0;
    capture = writeFile(QString("run%1.pcapng").arg(++count), journal->take());
}

} // namespace reprowire::test
