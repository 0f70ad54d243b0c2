#pragma once

#include "app/cli/command.h"
#include "core/transmit/transmitter.h"

namespace reprowire::cli {

struct Ran {
    transmit::Transmitter::Status status;
    transmit::TrafficLog::Counts counts;
};

/// Runs a scenario to its end, or to Ctrl+C, on the interface of `-i`. It goes to the file of `--record`, if that is
/// given.
Result<Ran> runScenario(const compose::Scenario& scenario, const QCommandLineParser& parser, Nanoseconds listening = 0,
                        transmit::Transmitter::ReceiveCallback onReceive = {});

} // namespace reprowire::cli
