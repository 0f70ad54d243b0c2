#include "ui/common/waiting.h"

#include <QCoreApplication>
#include <QProgressDialog>
#include <QTimer>

namespace reprowire::ui {

Result<> waitFor(const QString& text, QWidget* parent, const Work& work)
{
    Job<Result<>> job(work);
    if (job.isDone(std::chrono::milliseconds(100)))
        return job.take();
    QProgressDialog dialog(text, QObject::tr("Cancel"), 0, 0, parent);
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &dialog, [&] {
        if (job.isDone())
            dialog.accept();
    });
    timer.start(50);
    if (dialog.exec() != QDialog::Accepted)
        job.cancel();
    // The work may use the caller's variables, so it must end first. Meanwhile the window is still drawn.
    while (!job.isDone(std::chrono::milliseconds(20)))
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    return job.take();
}

} // namespace reprowire::ui
