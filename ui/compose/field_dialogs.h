#pragma once

#include "core/compose/value_edits.h"

class QWidget;

namespace reprowire::ui {

/// Asks how the field changes each time the message is sent. Returns nothing if the user cancels.
std::optional<compose::Draft> askVariation(const compose::Draft& draft, const wire::Path& path,
                                           const wire::Variables& variables, QWidget* parent);
/// Asks for bytes as hex, text, a file or a fill pattern.
std::optional<Bytes> askBytes(const wire::Node& leaf, QWidget* parent);

} // namespace reprowire::ui
