#pragma once

#include "core/compose/pasting.h"
#include "core/compose/scenario.h"

class QWidget;

/// Each gives nothing if the user cancels.
namespace reprowire::ui {

/// Starts with the clipboard's text.
std::optional<compose::Pasted> askPasted(QWidget* parent);
/// Asks for other addresses and a speed. For a `replay`, every address starts as loopback.
std::optional<compose::Scenario> askRewrite(const compose::Scenario& scenario, bool replay, QWidget* parent);
/// The scenario's note and variables.
std::optional<compose::Scenario> askProperties(const compose::Scenario& scenario, QWidget* parent);

} // namespace reprowire::ui
