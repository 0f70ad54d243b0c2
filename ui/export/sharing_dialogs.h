#pragma once

#include "core/anonymize/summary.h"

#include <optional>

class QString;
class QWidget;

namespace reprowire::ui {

struct AnonymizeChoice {
    bool onlyShown = false;
    anonymize::Keep keep{};
};

/// Returns nothing if the user cancels.
std::optional<AnonymizeChoice> askHowToAnonymize(QWidget* parent, bool onlyShown);

/// Shows what was written: sentences, and below them a table that is aligned with spaces.
void showSummary(QWidget* parent, const QString& title, const QString& sentences, const QString& table);

} // namespace reprowire::ui
