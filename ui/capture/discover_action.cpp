#include "ui/capture/discover_action.h"

#include "core/session/saving.h"
#include "core/transmit/clock.h"
#include "core/util/text.h"
#include "ui/capture/capture_bar.h"
#include "ui/capture/discover_dialog.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/document/document.h"

#include <QAction>

namespace reprowire::ui {

DiscoverAction::DiscoverAction(Document& document, const CaptureBar& captureBar, QWidget* window)
    : QObject(window),
      m_document(document),
      m_captureBar(captureBar),
      m_window(window),
      m_action(makeAction(window, tr("&Discover…"), QKeySequence("F6"), [this] { run(); }))
{
    m_action->setIcon(icon("discover"));
    m_action->setToolTip(tr("Ask the network which topics and services it has (F6)"));
    connect(&document, &Document::replaced, this, [this] {
        if (!m_document.wasReread() && !m_isOpening)
            m_pending.reset();
    });
    // The document must not be replaced while it is polling.
    connect(&document, &Document::analysed, this, &DiscoverAction::addPending, Qt::QueuedConnection);
}

void DiscoverAction::run()
{
    const index::Snapshot before = m_document.snapshot();
    m_request.seen = m_document.isOpen() ? transmit::SeenDiscovery::in(before, *m_document.analysisResult()->records)
                                         : transmit::SeenDiscovery();
    if (m_request.interface.empty() || !m_document.isOpen())
        m_request.interface = m_captureBar.chosen().front().toStdString();
    std::optional<transmit::DiscoverPlan> plan = askDiscover(m_request, m_window);
    if (!plan)
        return;
    transmit::DiscoverResult result;
    const Result<> ran = waitFor(tr("Waiting for answers…"), m_window, [&](CancelToken& token) {
        return transmit::discover(*plan, [&] { return token.cancelled.load(); })
            .map([&](transmit::DiscoverResult found) { result = std::move(found); });
    });
    if (!ran) {
        // An error of several lines ends in a command, which must not get a full stop.
        const QString error = toQt(ran.error());
        Q_EMIT reported(Tone::Error,
                        error.contains(u'\n') ? sentence(ran.error()) : tr("Discover cannot start: %1.").arg(error));
        return;
    }
    result.warnings.insert(result.warnings.begin(), plan->warnings.begin(), plan->warnings.end());
    if (result.answers.empty())
        return report(result);
    // A ring buffer may have rotated meanwhile, which gives all rows new numbers.
    const index::RowId firstRow = m_document.snapshot().store == before.store ? before.rowCount : 0;
    m_pending = {std::move(*plan), std::move(result), firstRow};
    m_isOpening = !m_document.isOpen();
    if (m_isOpening)
        m_document.follow(
            capture::followedBy({}, 0, {}, sectionOf(m_pending->result.answers.frames(), transmit::wallNow())),
            tr("Discover on %1").arg(toQt(m_pending->plan.interface)));
    addPending();
    if (m_pending && !m_isOpening)
        Q_EMIT reported(Tone::Info, toQt(m_pending->result.answers.summary()) + u' ' +
                                        tr("The answers will be added when the capture has been read to its end."));
}

void DiscoverAction::addPending()
{
    if (!m_pending || !m_document.isOpen() || m_document.isBehind() || m_document.isReading())
        return;
    const capture::AddedFrames frames =
        m_isOpening ? capture::AddedFrames()
                    : m_pending->result.answers.framesMissingIn(m_document.snapshot(), m_pending->firstRow);
    // Nothing can be put into a pipe, or into a capture that is just ending.
    if (!frames.empty() && m_document.isLive() && !m_document.insert(frames, transmit::wallNow()))
        return;
    m_isOpening = false;
    PendingAnswers answers = *std::exchange(m_pending, {});
    if (std::string unnamed = answers.result.answers.unnamedWritersIn(*m_document.analysisResult()->records);
        !unnamed.empty())
        answers.result.warnings.push_back(std::move(unnamed));
    if (const Result<> added = frames.empty() || m_document.isLive() ? Result<>() : addToCapture(frames); !added) {
        Q_EMIT reported(Tone::Error,
                        tr("The answers to Discover cannot be added to the capture: %1.").arg(toQt(added.error())));
        return;
    }
    Q_EMIT answered(answers.plan.interface, answers.plan.peerSettings);
    report(answers.result);
}

Result<> DiscoverAction::addToCapture(const capture::AddedFrames& frames)
{
    const analysis::AnalysisResult& analysed = *m_document.analysisResult();
    const Nanoseconds end = analysed.counts.frames > 0 ? analysed.period.end : transmit::wallNow();
    std::shared_ptr<capture::Source> copy;
    return waitFor(tr("Reading the capture…"), m_window,
                   [&, snapshot = m_document.snapshot()](CancelToken& token) {
                       return session::withAddedFrames(snapshot, frames, end, token).map([&](auto made) {
                           copy = std::move(made);
                       });
                   })
        .map([&] { m_document.continueWithCopy(std::move(copy)); });
}

void DiscoverAction::report(const transmit::DiscoverResult& result)
{
    const bool isFine = result.warnings.empty() && !result.answers.empty();
    QString text = toQt(result.text());
    for (const std::string& warning : result.warnings)
        text += u' ' + sentence(warning);
    Q_EMIT reported(isFine ? Tone::Info : Tone::Warning, text);
}

} // namespace reprowire::ui
