#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPalette>
#include <optional>

namespace reprowire::ui {

enum class Tone : unsigned char { Plain, Muted, Accent, Good, Info, Warning, Error };

/// A text colour for the tone. It is readable on both the light and the dark palette.
QColor colorOf(Tone tone);
/// A pale background colour for the tone.
QColor tintOf(Tone tone);
/// An icon from resources/icons, drawn in the colour of the tone.
QIcon icon(const QString& name, Tone tone = Tone::Plain);
/// The icon that stands for a tone. Each has its own shape, so that colour is never the only sign.
QIcon iconOf(Tone tone);
QFont fixedFont();
void setTone(QWidget* widget, Tone tone);
/// Gives one colour role of the widget the tone's colour. With no tone, the role gets its usual colour back.
void setTint(QWidget* widget, QPalette::ColorRole role, std::optional<Tone> tone);

} // namespace reprowire::ui
