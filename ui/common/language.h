#pragma once

#include <QLocale>

namespace reprowire::ui {

/// Selects the first of the locale's languages that we have a translation for. Existing widgets do not change.
void useLanguageOf(const QLocale& locale);
bool usesChinese();

} // namespace reprowire::ui
