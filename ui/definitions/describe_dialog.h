#pragma once

#include "core/util/bytes.h"

#include <QString>

class QWidget;

namespace reprowire::ui {

/// Edits a definition in our own format, and shows how it decodes `message`. `path` is an existing file to edit, or
/// empty. Returns the path of the saved file, or an empty text if nothing was saved.
QString describePayload(ByteView message, const QString& path, QWidget* parent);

} // namespace reprowire::ui
