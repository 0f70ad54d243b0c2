#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPalette>
#include <optional>

namespace reprowire::ui {

enum class Tone : unsigned char { Plain, Muted, Accent, Good, Info, Warning, Error };

/// Readable on the base colour of the current palette, light or dark.
QColor colorOf(Tone tone);
/// A background with a hint of the tone.
QColor tintOf(Tone tone);
/// One of resources/icons, drawn in that tone.
QIcon icon(const QString& name, Tone tone = Tone::Plain);
/// A tone's own shape, so that colour is never the only sign.
QIcon iconOf(Tone tone);
QFont fixedFont();
void setTone(QWidget* widget, Tone tone);
/// With no tone the role has its usual colour.
void setTint(QWidget* widget, QPalette::ColorRole role, std::optional<Tone> tone);

} // namespace reprowire::ui
