#pragma once

#include "core/compose/scenario.h"

namespace reprowire::testing {

/// The suites are the scenario files in resources/suites.
std::vector<std::string> suiteNames();
/// The file as it is written, with its comments.
Result<std::string> suiteText(std::string_view name);
/// `settings` replace the values of the suite's variables.
Result<compose::Scenario> loadSuite(std::string_view name, const wire::Variables& settings);

} // namespace reprowire::testing
