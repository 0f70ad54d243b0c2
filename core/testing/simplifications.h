#pragma once

#include "core/compose/scenario.h"

namespace reprowire::testing {

/// One way to make a step smaller or more usual.
struct Simplification {
    /// What is removed or reset, as printable text.
    std::string subject;
    std::function<void(compose::Step&)> apply;
};
/// Any of them can be applied together, in their order.
using Simplifications = std::vector<Simplification>;

/// Removes the step's pause, its repetitions, its settings, and the submessages, entries and options of its message.
Simplifications removalsIn(const compose::Step& step);
/// Returns the fields of the step's message to their initial values.
Simplifications resetsIn(const compose::Step& step);
/// Removes an eighth of a payload each.
Simplifications payloadCutsIn(const compose::Step& step);
/// Sets an eighth of a payload to zeros each.
Simplifications payloadBlanksIn(const compose::Step& step);

} // namespace reprowire::testing
