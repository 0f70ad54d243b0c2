#pragma once

#include <QLocale>

namespace reprowire::ui {

/// Takes the first of the locale's languages that there is, for all that is made from then on.
void useLanguageOf(const QLocale& locale);

} // namespace reprowire::ui
