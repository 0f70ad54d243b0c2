#pragma once

#include <QString>

#include <string_view>

class QLabel;
class QWidget;

namespace reprowire::ui {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// Translates a text that `core` has marked with `translatable`.
QString translatedText(std::string_view english);
/// Adds a capital letter and a full stop. The messages of `core` have neither, so that they can follow a file name.
QString sentence(std::string_view message);
/// Qt guesses whether a tooltip or a label is HTML. These two functions always show the text as plain text.
QString plainTip(const QString& text);
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);
/// A plain label above or below a view. It wraps, and the user can copy its text.
QLabel* summaryLabel(const char* objectName);
/// Escapes a text for a menu, a tab or a button, where an ampersand would mark a shortcut.
QString plainCaption(QString text);

} // namespace reprowire::ui
