#pragma once

#include "core/testing/trial.h"

namespace reprowire::testing {

struct ShrinkProgress {
    u64 tries = 0;
    /// The steps of the smallest scenario so far.
    std::size_t stepCount = 0;
    /// What is being done, in the user's language.
    std::string activity{};
};

struct ShrinkOptions {
    /// A flaky device gets this many tries to fail with each scenario.
    u32 repeats = 1;
    /// It is called before each try, on the thread that shrinks.
    std::function<void(const ShrinkProgress&)> onProgress{};
};

struct Shrunk {
    /// Absent if there is no reproduction. Its note says what had to stay.
    std::optional<compose::Scenario> scenario{};
    /// What was reached, or why there is no reproduction, as sentences.
    std::string text{};
    u64 tries = 0;
    /// A failure of ours or of the reset command that ended the work early. Usually empty.
    std::string error{};
};

/// Looks for the smallest scenario that fails at the same check, by delta debugging. The check must pass without the
/// steps that cause the failure; otherwise nothing is reproduced. A try that is stopped ends the work with the best
/// scenario so far. The scenario must have no `test` steps.
Shrunk shrink(const compose::Scenario& scenario, const Trial& trial, const ShrinkOptions& options);

} // namespace reprowire::testing
