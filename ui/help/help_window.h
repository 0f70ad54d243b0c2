#pragma once

#include <QString>

class QWidget;

namespace reprowire::ui {

/// Shows a page of resources/docs, scrolled to the first occurrence of `text`. A Chinese window shows the
/// translation of the page if there is one.
void showHelp(QWidget* parent, const QString& page, const QString& text = {});

} // namespace reprowire::ui
