#pragma once

#include <QString>

class QWidget;

namespace reprowire::ui {

/// Lets the user edit the text of a file of requirements, and saves it. With an empty path, it asks for one.
/// Returns the path, or an empty one if nothing was saved.
QString editRequirements(const std::string& text, const QString& path, QWidget* parent);

} // namespace reprowire::ui
