#include "ui/capture/grant_offer.h"

#include "core/capture/capture_right.h"
#include "core/util/text.h"
#include "ui/common/banner.h"
#include "ui/common/form.h"
#include "ui/common/text.h"
#include "ui/common/waiting.h"

#include <QAction>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace reprowire::ui {
namespace {

bool confirmGrant(const capture::Grant& grant, QWidget* parent)
{
    Form form(GrantOffer::tr("Grant the Right to Capture"), parent);
    QLabel* effect = plainLabel(toQt(grant.effect));
    effect->setObjectName("effect");
    effect->setWordWrap(true);
    form.rows->addRow(effect);
    form.explain(GrantOffer::tr("The system asks for an administrator's password, and runs these commands as root:"));
    auto* commands = new QPlainTextEdit(toQt(joined(grant.commands, "\n")));
    commands->setAccessibleName(GrantOffer::tr("Commands"));
    commands->setReadOnly(true);
    commands->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    commands->setMinimumWidth(commands->fontMetrics().averageCharWidth() * 84);
    commands->setMaximumHeight(commands->fontMetrics().lineSpacing() * 8);
    form.rows->addRow(commands);
    form.buttons->button(QDialogButtonBox::Ok)->setText(GrantOffer::tr("Grant"));
    form.buttons->button(QDialogButtonBox::Ok)->setFocus();
    form.run([] { return Result<>(); });
    return form.result() == QDialog::Accepted;
}

} // namespace

GrantOffer::GrantOffer(Banner& banner)
    : QObject(&banner), m_banner(banner), m_action(new QAction(tr("Grant the &Right…"), this))
{
    connect(m_action, &QAction::triggered, this, &GrantOffer::askAndGrant);
}

void GrantOffer::showError(const QString& error, const std::function<void()>& retry)
{
    const bool isOffered = capture::advisesGrant(error.toStdString()) && capture::availableGrant();
    if (isOffered) {
        m_error = error;
        m_retry = retry;
    }
    m_banner.say(Tone::Error, error, isOffered ? m_action : nullptr);
}

void GrantOffer::askAndGrant()
{
    // A click hides the banner, but the command must stay if the user cancels.
    m_banner.say(Tone::Error, m_error, m_action);
    const std::optional<capture::Grant> grant = capture::availableGrant();
    if (!grant)
        return m_banner.say(Tone::Info, tr("The capture helper has changed meanwhile. Try again."));
    if (!confirmGrant(*grant, m_banner.window()))
        return;
    bool isGranted = false;
    const Result<> ran = waitFor(tr("Waiting for the password…"), m_banner.window(), [&](CancelToken& token) {
        return capture::runGrant(*grant, token.cancelled).map([&](bool done) { isGranted = done; });
    });
    if (!ran) {
        m_banner.say(Tone::Error, sentence(ran.error()) + u'\n' + m_error, m_action);
    } else if (isGranted && m_retry) {
        m_banner.hide();
        m_retry();
    } else if (isGranted) {
        m_banner.say(Tone::Good, tr("The right to capture is granted. Try again."));
    }
}

} // namespace reprowire::ui
