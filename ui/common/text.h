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

/// One of core's own terms, in the user's language.
QString term(std::string_view english);
/// Core's messages start in lower case and have no full stop, so that they can follow a file name.
QString sentence(std::string_view message);
/// Qt guesses whether a tooltip or a label is HTML. These keep text as text.
QString plainTip(const QString& text);
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);
/// For menus, tabs and buttons, where an ampersand marks a shortcut.
QString plainCaption(QString text);

} // namespace reprowire::ui
