#pragma once

#include "core/testing/shrinker.h"

class QWidget;

namespace reprowire::ui {

/// Asks how to reset the device, and shrinks the scenario behind a dialog that can stop the work. The result is absent
/// if the user cancels the question.
std::optional<testing::Shrunk> askAndShrink(const compose::Scenario& scenario, QWidget* parent);

} // namespace reprowire::ui
