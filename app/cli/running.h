#pragma once

#include "app/cli/command.h"
#include "core/capture/source.h"
#include "core/transmit/transmitter.h"

namespace reprowire::cli {

struct RunResult {
    transmit::Transmitter::RunStatus status;
    transmit::TrafficLog::PacketCounts counts;
};

/// The traffic of a run. With a path, it is written to that file.
class Recording {
public:
    static Result<Recording> start(const std::string& path);

    /// Completes the file, and warns of traffic that is missing.
    Result<> finish() const;

    std::shared_ptr<transmit::TrafficLog> trafficLog;
    /// Null without a path.
    std::unique_ptr<capture::Source> file{};
};

/// Runs a scenario on the interface of `-i`, until it ends or the user presses Ctrl+C. With `--record`, the traffic is
/// written to that file.
Result<RunResult> runScenario(const compose::Scenario& scenario, const QCommandLineParser& parser,
                              Nanoseconds listening = 0, transmit::Transmitter::ReceiveCallback onReceive = {});

} // namespace reprowire::cli
