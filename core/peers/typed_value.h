#pragma once

#include "core/compose/scenario.h"

/// Lets the window edit the setting `value` of a `publish`, `call`, `answer` or `notify` step as a tree of typed
/// fields.
namespace reprowire::peers {

/// A message whose payload has the step's values. It is absent if no definition describes the payload, if the step
/// gives bytes instead, or if the setting has a mistake.
std::optional<compose::Draft> draftOfValue(const compose::Scenario& scenario, std::size_t step);
/// The settings, with the values of such a message as `value`.
Result<yaml::Item> withValueOf(yaml::Item settings, const compose::Draft& draft, const wire::Variables& variables);

} // namespace reprowire::peers
