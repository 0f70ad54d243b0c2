#pragma once

#include <QStringList>

namespace reprowire::ui {

/// Newest first; only those that still exist.
QStringList recentFiles();
void noteRecentFile(const QString& path);

} // namespace reprowire::ui
