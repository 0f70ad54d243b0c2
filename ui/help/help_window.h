#pragma once

#include <QString>

class QWidget;

namespace reprowire::ui {

/// Shows a page of resources/docs, at the first place that has the text.
void showHelp(QWidget* parent, const QString& page, const QString& text = {});

} // namespace reprowire::ui
