#pragma once

#include "core/session/session.h"

namespace reprowire::ui {

/// The user's names and thresholds, which hold for every capture.
session::Options loadPreferences();
void storePreferences(const session::Options& options);

} // namespace reprowire::ui
