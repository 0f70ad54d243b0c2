#pragma once

#include <QString>
#include <QVariant>

namespace reprowire::ui {

/// Use this in place of `QSettings::setValue`. If the settings file cannot be written, it stays as it was and the
/// window says why.
void storeSetting(const QString& key, const QVariant& value);

} // namespace reprowire::ui
