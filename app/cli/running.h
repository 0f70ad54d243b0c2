#pragma once

#include "app/cli/command.h"
#include "core/transmit/transmitter.h"

namespace reprowire::cli {

struct RunResult {
    transmit::Transmitter::RunStatus status;
    transmit::TrafficLog::PacketCounts counts;
};

/// Runs a scenario on the interface of `-i`, until it ends or the user presses Ctrl+C. With `--record`, the traffic is
/// written to that file.
Result<RunResult> runScenario(const compose::Scenario& scenario, const QCommandLineParser& parser,
                              Nanoseconds listening = 0, transmit::Transmitter::ReceiveCallback onReceive = {});

} // namespace reprowire::cli
