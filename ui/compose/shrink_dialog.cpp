#include "ui/compose/shrink_dialog.h"

#include "core/util/text.h"
#include "ui/common/form.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QLineEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QSpinBox>
#include <QTimer>

namespace reprowire::ui {

namespace {

testing::Shrunk shrinkWithProgress(const compose::Scenario& scenario, const testing::TrialOptions& trial, u32 repeats,
                                   QWidget* parent)
{
    std::mutex mutex;
    testing::ShrinkProgress progress;
    const auto note = [&](const testing::ShrinkProgress& latest) {
        const std::lock_guard lock(mutex);
        progress = latest;
    };
    Job<testing::Shrunk> job([&](CancelToken& token) {
        return testing::shrink(scenario, trialOnNetwork(trial, token), {repeats, note});
    });
    QProgressDialog dialog(QObject::tr("Shrinking…"), QObject::tr("Stop and Keep the Best"), 0, 0, parent);
    dialog.setWindowTitle(QObject::tr("Shrink"));
    dialog.setMinimumWidth(widthOfLetters(dialog, 64));
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &dialog, [&] {
        if (job.isDone())
            return dialog.accept();
        const std::lock_guard lock(mutex);
        dialog.setLabelText(QObject::tr("Try %L1, with %2 left: %3")
                                .arg(progress.tries + 1)
                                .arg(toQt(counted(progress.stepCount, "step")), toQt(progress.activity)));
    });
    timer.start(50);
    if (dialog.exec() != QDialog::Accepted)
        job.cancel();
    const Result<testing::Shrunk> shrunk = job.take();
    return shrunk ? *shrunk : testing::Shrunk{.error = shrunk.error()};
}

} // namespace

std::optional<testing::Shrunk> askAndShrink(const compose::Scenario& scenario, QWidget* parent)
{
    Form form(QObject::tr("Shrink"), parent);
    form.explain(QObject::tr("This runs smaller and smaller scenarios, for as long as they fail at the same check. If "
                             "the device stays broken after the failure, it needs a reset before each try."));
    auto* command = new QLineEdit;
    command->setPlaceholderText("ssh ecu systemctl restart radar");
    command->setMinimumWidth(widthOfLetters(form, 56));
    auto* wait = new QLineEdit("0s");
    auto* repeats = new QSpinBox;
    repeats->setRange(1, 1000);
    repeats->setToolTip(QObject::tr("A flaky device gets this many tries to fail with each scenario."));
    form.rows->addRow(QObject::tr("Reset &command"), command);
    form.rows->addRow(QObject::tr("&Wait before each try"), wait);
    form.rows->addRow(QObject::tr("&Tries for each scenario"), repeats);
    form.buttons->button(QDialogButtonBox::Ok)->setText(QObject::tr("&Shrink"));
    std::optional<testing::TrialOptions> trial;
    form.run([&] {
        return compose::parsePause(wait->text().toStdString()).map([&](Nanoseconds time) {
            trial = {{}, command->text().trimmed().toStdString(), time};
        });
    });
    if (!trial)
        return std::nullopt;
    return shrinkWithProgress(scenario, *trial, static_cast<u32>(repeats->value()), parent);
}

} // namespace reprowire::ui
