#pragma once

#include "core/compose/scenario.h"
#include "core/testing/suite_choice.h"

class QWidget;

namespace reprowire::ui {

/// Shows the settings of a suite, and says what will be sent to whom. `peerSettings` suggest how to reach the network.
/// The result is absent if the user cancels.
std::optional<compose::Scenario> askSuite(const testing::SuiteChoice& choice, const std::string& interface,
                                          const yaml::Item& peerSettings, QWidget* parent);

} // namespace reprowire::ui
