#include "ui/views/capture_view.h"

#include "ui/common/application.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/messages/message_model.h"

#include <QLabel>
#include <QToolBar>
#include <QVBoxLayout>

namespace reprowire::ui {

CaptureView::CaptureView(Document& document, const MessageModel& messages, bool usesScope)
    : m_document(document),
      m_messages(messages),
      m_usesScope(usesScope),
      m_tools(smallToolBar()),
      m_status(plainLabel())
{
    m_status->setObjectName("viewStatus");
    m_status->setIndent(8);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHorizontalStretch(1);
    m_status->setSizePolicy(policy);
    m_tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &CaptureView::work);
    connect(&document, &Document::replaced, this, [this] { restart(true); });
    connect(&document, &Document::analysed, this, [this] {
        m_isOutdated = true;
        if (!m_timer.isActive() && isVisible())
            m_timer.start(0);
    });
    connect(&messages, &MessageModel::queryChanged, this, [this] {
        const std::pair now(query().filter.text(), query().period);
        if (std::exchange(m_filterAndPeriod, now) != now || m_usesScope)
            restart(false);
    });
}

const session::Query& CaptureView::query() const
{
    return m_messages.query();
}

void CaptureView::setContent(QWidget* content)
{
    m_tools->addWidget(m_status);
    stack(this, {m_tools})->addWidget(content, 1);
    setFocusProxy(content);
}

void CaptureView::setStatus(const QString& text)
{
    m_status->setText(text);
    m_status->setToolTip(text.isEmpty() ? text : plainTip(text));
    setTone(m_status, m_hasFailed ? Tone::Error : Tone::Muted);
}

void CaptureView::outdate()
{
    m_isOutdated = true;
    m_rest = {};
    if (isVisible())
        m_timer.start(0);
}

bool CaptureView::checkIsComplete()
{
    if (m_hasFailed)
        FailureReporter::report(tr("Nothing was exported. %1").arg(m_status->text()));
    else if (!m_document.isLive() && (m_document.isBusy() || m_job || m_isOutdated))
        FailureReporter::report(tr("Nothing was exported: the capture has not been read to its end yet."));
    else
        return true;
    return false;
}

void CaptureView::restart(bool clearsContent)
{
    if (m_job) {
        m_job->cancel();
        m_cancelled.push_back(std::move(m_job));
    }
    forget(clearsContent);
    outdate();
}

void CaptureView::work()
{
    m_cancelled.remove_if([](const auto& job) { return job->isDone(); });
    const bool isDue = m_isOutdated && isVisible() && m_document.isOpen();
    const bool starts = !m_job && isDue && m_rest.hasExpired();
    if (starts) {
        m_isOutdated = false;
        m_clock.start();
        m_job = std::make_unique<Job<Show>>(prepareWork());
    }
    // Most work is done within one screen refresh. Waiting for it avoids showing outdated content for a moment.
    if (m_job && m_job->isDone(std::chrono::milliseconds(starts ? 20 : 0)))
        finishWork();
    else if (m_job && m_clock.elapsed() > 300 && !m_document.isLive())
        setStatus(tr("Reading… %1%").arg(static_cast<int>(100 * m_job->progress())));
    if (m_job || (m_isOutdated && isDue) || !m_cancelled.empty())
        m_timer.start(10);
}

void CaptureView::finishWork()
{
    const Result<Show> show = m_job->take();
    m_job.reset();
    // While the capture grows, the view uses at most a third of one core.
    m_rest.setRemainingTime(m_document.isBusy() ? 2 * m_clock.elapsed() : 0);
    m_hasFailed = !show;
    if (show) {
        (*show)();
    } else {
        forget(true);
        setStatus(sentence(show.error()));
    }
}

} // namespace reprowire::ui
