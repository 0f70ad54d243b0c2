#pragma once

#include "core/compose/scenario.h"

namespace reprowire::compose {

/// A valid message to start from, with a link that points at loopback.
struct Template {
    std::string group;
    std::string name;
    Step step;
    Link link;
};

/// From resources/templates.yaml.
const std::vector<Template>& templates();
const Template& templateNamed(std::string_view name);

/// That step alone, over that link.
Scenario scenarioOf(Step step, Link link);

} // namespace reprowire::compose
