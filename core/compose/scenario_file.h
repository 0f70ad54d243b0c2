#pragma once

#include "core/compose/scenario.h"

#include <atomic>

namespace reprowire::compose {

/// The YAML form of a scenario; resources/docs/scenarios.md describes it.

constexpr u64 scenarioVersion = 1;

/// Relative paths in the text start at `folder`. `overrides` replace the values of variables that the file declares. An
/// error message starts with the line number.
Result<Scenario> parseScenario(std::string_view text, const wire::Variables& overrides = {},
                               const std::string& folder = ".");
Result<std::string> scenarioText(const Scenario& scenario, const std::atomic<bool>& cancel = false,
                                 const std::string& folder = ".");

/// An error message starts with the path.
Result<Scenario> loadScenario(const std::string& path, const wire::Variables& overrides = {});
/// Whether the file at that path has `#` comments, which saving over it would drop.
bool hasComments(const std::string& path);
/// Writes the whole file, or leaves the old file as it was.
Result<> saveScenario(const Scenario& scenario, const std::string& path, const std::atomic<bool>& cancel = false);

} // namespace reprowire::compose
