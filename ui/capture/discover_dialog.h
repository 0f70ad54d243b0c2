#pragma once

#include "core/transmit/discover_plan.h"

class QWidget;

namespace reprowire::ui {

/// Lets the user change the request, and shows what it would send. Returns nothing if the user cancels.
std::optional<transmit::DiscoverPlan> askDiscover(transmit::DiscoverRequest& request, QWidget* parent);

} // namespace reprowire::ui
