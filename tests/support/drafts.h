#pragma once

#include "core/compose/scenario.h"

#include <QString>

#include <random>

namespace reprowire::test {

/// Several hundred messages of real stacks.
std::vector<compose::Draft> recordedDrafts();
compose::Draft mutated(const compose::Draft& draft, std::mt19937& random);
/// Of a field, a group or a part of a word; empty only for an empty tree.
wire::Path anyPath(const compose::Draft& draft, std::mt19937& random);

/// `body` is a scenario without its first line.
compose::Scenario scenarioOf(const std::string& body);
/// What `run --write` gives, starting at 1000 s.
QString written(const compose::Scenario& scenario);

} // namespace reprowire::test
