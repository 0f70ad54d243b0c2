#pragma once

#include "core/transmit/discover_answers.h"
#include "core/transmit/discover_plan.h"

#include <functional>

namespace reprowire::transmit {

struct DiscoverResult {
    /// Says what was found, and what did not answer. It leaves out the warnings.
    std::string text() const;

    DiscoverAnswers answers{};
    /// One clause for each thing that the user must know to trust the answers, such as an address that is in use.
    std::vector<std::string> warnings{};
    /// Sentences that say which protocol did not answer, and what that can mean.
    std::vector<std::string> silences{};
};

/// Runs the plan to its end, or until `isCancelled` says so. The answers up to then are the result.
Result<DiscoverResult> discover(const DiscoverPlan& plan, const std::function<bool()>& isCancelled);

} // namespace reprowire::transmit
