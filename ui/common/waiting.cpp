#include "ui/common/waiting.h"

#include <QProgressDialog>
#include <QTimer>

namespace reprowire::ui {

void waitFor(session::Job<Result<>>& job, const QString& text, QWidget* parent)
{
    if (job.isDone(std::chrono::milliseconds(100)))
        return;
    QProgressDialog dialog(text, QObject::tr("Cancel"), 0, 0, parent);
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &dialog, [&] {
        if (job.isDone())
            dialog.accept();
    });
    timer.start(50);
    if (dialog.exec() != QDialog::Accepted)
        job.cancel();
}

} // namespace reprowire::ui
