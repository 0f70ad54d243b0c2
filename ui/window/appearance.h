#pragma once

class QMenu;

namespace reprowire::ui {

/// Light, dark, or as the system says. Qt knows the system's choice only on some desktops, so the user has one too.
void restoreAppearance();
void addAppearanceMenu(QMenu& menu);

} // namespace reprowire::ui
