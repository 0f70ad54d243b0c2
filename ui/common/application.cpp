#include "ui/common/application.h"

#include "core/util/exceptions.h"
#include "ui/common/text.h"

#include <tuple>

namespace reprowire::ui {

bool Application::notify(QObject* receiver, QEvent* event)
{
    // Other threads have owners of their own, and must not touch the window.
    if (receiver && receiver->thread() != thread())
        return QApplication::notify(receiver, event);
    const Result<bool> handled = catchExceptions([&] { return QApplication::notify(receiver, event); });
    if (!handled) {
        // Reporting needs memory too. If it throws, staying open matters more than the message.
        std::ignore = catchExceptions([&] {
            FailureReporter::report(tr("The last action has failed: %1. Save your work.").arg(toQt(handled.error())));
        });
    }
    return handled.value_or(true);
}

FailureReporter& FailureReporter::instance()
{
    static FailureReporter reporter;
    return reporter;
}

} // namespace reprowire::ui
