#pragma once

#include "core/compose/pasting.h"
#include "core/compose/scenario.h"
#include "core/peers/stand_in.h"

class QWidget;

/// Each of these dialogs returns nothing if the user cancels.
namespace reprowire::ui {

/// Asks for bytes as hex. The dialog starts with the clipboard's text.
std::optional<compose::Pasted> askPasted(QWidget* parent);
/// Asks for new addresses and a speed. For a `replay`, the dialog suggests loopback for every address.
std::optional<compose::Scenario> askRewrite(const compose::Scenario& scenario, bool replay, QWidget* parent);
/// Asks on which interface the peers shall run, and shows which hosts they become there.
std::optional<compose::Scenario> askStandIn(const peers::StandIn& standIn, const std::string& suggested,
                                            QWidget* parent);
/// Asks for the scenario's note and variables.
std::optional<compose::Scenario> askProperties(const compose::Scenario& scenario, QWidget* parent);

} // namespace reprowire::ui
