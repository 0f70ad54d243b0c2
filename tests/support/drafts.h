#pragma once

#include "core/compose/scenario.h"

#include <QString>

#include <random>

namespace reprowire::test {

/// Several hundred messages that real stacks sent.
std::vector<compose::Draft> recordedDrafts();
compose::Draft mutated(const compose::Draft& draft, std::mt19937& random);
/// The path of a random field, group or part of a word. It is empty only if the tree is empty.
wire::Path anyPath(const compose::Draft& draft, std::mt19937& random);

/// `body` is a scenario without its first line.
compose::Scenario scenarioOf(const std::string& body);
/// The capture that `run --write` writes for the scenario. Its times start at 1000 s.
QString written(const compose::Scenario& scenario);

} // namespace reprowire::test
