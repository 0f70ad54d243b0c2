#pragma once

#include "core/session/job.h"
#include "core/wire/result.h"

class QString;
class QWidget;

namespace reprowire::ui {

/// Shows a dialog that can cancel the job, unless it is done at once.
void waitFor(session::Job<Result<>>& job, const QString& text, QWidget* parent);

} // namespace reprowire::ui
