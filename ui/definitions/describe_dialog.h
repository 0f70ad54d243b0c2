#pragma once

#include "core/util/bytes.h"

#include <QString>

class QWidget;

namespace reprowire::ui {

/// Edits a definition in our own format beside the way it reads `message`. Gives the file that it was saved to, or
/// nothing. `path` is a file to go on with, or empty.
QString describePayload(ByteView message, const QString& path, QWidget* parent);

} // namespace reprowire::ui
