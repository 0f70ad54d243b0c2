#pragma once

#include <QStringList>

namespace reprowire::ui {

/// The recently opened files that still exist, newest first.
QStringList recentFiles();
void noteRecentFile(const QString& path);

} // namespace reprowire::ui
