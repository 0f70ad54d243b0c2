#pragma once

#include "core/util/job.h"
#include "core/util/result.h"

#include <functional>

class QString;
class QWidget;

namespace reprowire::ui {

using Work = std::function<Result<>(CancelToken&)>;

/// Does the work on another thread, behind a dialog that can cancel it unless it is done at once. The window goes on
/// polling meanwhile, so the work needs a snapshot of its own.
Result<> waitFor(const QString& text, QWidget* parent, const Work& work);

} // namespace reprowire::ui
