#pragma once

class QMenu;

namespace reprowire::ui {

/// Applies the saved choice of light, dark or system colours. The user has a choice because Qt knows the system's
/// setting only on some desktops.
void restoreAppearance();
void addAppearanceMenu(QMenu& menu);

} // namespace reprowire::ui
