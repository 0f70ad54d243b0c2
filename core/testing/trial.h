#pragma once

#include "core/transmit/transmitter.h"
#include "core/util/job.h"

namespace reprowire::testing {

/// Runs a scenario once, from a clean state of the device. A failure ends the shrinking.
using Trial = std::function<Result<transmit::Transmitter::RunStatus>(const compose::Scenario&)>;

struct TrialOptions {
    /// If it is not empty, it replaces the interface of every link and peer.
    std::string interface {
    };
    /// It runs through the shell before each try. It must come from the user, and never from a file.
    std::string resetCommand{};
    /// The time that the device gets before each try, after the command.
    Nanoseconds wait = 0;
};

/// Sends on the network. A cancelled token stops the try, and `token` must outlive the result.
Trial trialOnNetwork(TrialOptions options, const CancelToken& token);

} // namespace reprowire::testing
