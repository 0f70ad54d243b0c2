#pragma once

#include "app/cli/command.h"
#include "core/compose/scenario.h"

namespace reprowire::cli {

/// Runs the tests of a scenario on the interface of `-i`, and writes the reports that the options ask for. `name` is
/// that of the file or the suite.
Outcome runTests(const std::string& name, const compose::Scenario& scenario, const QCommandLineParser& parser);
/// Prints the name of each test.
Outcome listTests(const compose::Scenario& scenario, const QCommandLineParser& parser);

} // namespace reprowire::cli
