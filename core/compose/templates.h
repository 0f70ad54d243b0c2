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

/// The templates of resources/templates.yaml.
const std::vector<Template>& templates();
const Template& templateNamed(std::string_view name);

/// A scenario that has only this step and this link.
Scenario scenarioOf(Step step, Link link);

} // namespace reprowire::compose
