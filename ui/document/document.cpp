#include "ui/document/document.h"

#include "ui/common/text.h"
#include "ui/document/preferences.h"

#include "core/requirements/checker.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"
#include "ui/common/disposal.h"

namespace reprowire::ui {

using Stage = session::Status::Stage;

Document::Document(QObject* parent) : QObject(parent), m_options(loadPreferences())
{
    connect(&m_timer, &QTimer::timeout, this, &Document::poll);
}

Document::~Document()
{
    resetAnalysis();
    discard(m_pending);
    discard(m_current);
    waitForDisposal();
}

void Document::open(const QStringList& paths)
{
    Result<std::unique_ptr<session::Session>> opened = session::Session::open(toStd(paths), m_options);
    if (!opened) {
        Q_EMIT failed(toQt(opened.error()) + u'.');
        return;
    }
    const QFileInfo first(paths.front());
    const bool piped = paths.front() == "-";
    const bool merged = paths.size() > 1;
    const bool isFile = !piped && !(*opened)->source().isOpenEnded();
    QStringList absolute;
    for (const QString& path : paths)
        absolute.append(QFileInfo(path).absoluteFilePath());
    setPending({.session = std::move(*opened),
                .title = piped    ? tr("Standard input")
                         : merged ? tr("%1 and %2 more").arg(first.fileName(), QString::number(paths.size() - 1))
                                  : first.fileName(),
                .path = isFile ? first.absoluteFilePath() : QString(),
                .paths = absolute});
}

void Document::capture(const capture::LiveOptions& options, session::Ring::Limit limit, Nanoseconds duration)
{
    std::unique_ptr<Spool> spool = Spool::create();
    const std::string path = spool->path().toStdString();
    setPending({.spool = std::move(spool),
                .session = session::Session::capture(options, path, m_options),
                .title = toQt(joined(options.interfaces, ", ")),
                .ring = std::make_unique<session::Ring>(limit, path),
                .end = duration > 0 ? QDeadlineTimer(std::chrono::nanoseconds(duration)) : QDeadlineTimer::Forever});
}

void Document::follow(std::unique_ptr<capture::Input> live, const QString& title)
{
    setPending({.session = session::Session::follow(std::move(live), {}, m_options), .title = title});
}

void Document::setRules(index::DecodeRules rules)
{
    m_options.rules = std::move(rules);
    reread();
}

void Document::setOverlap(index::Overlap overlap)
{
    m_options.overlap = overlap;
    reread();
}

void Document::setThresholds(const analysis::Thresholds& thresholds)
{
    if (std::exchange(m_options.thresholds, thresholds) == thresholds)
        return;
    savePreferences();
    reread();
}

void Document::setNames(const index::DecodeSettings& names)
{
    m_options.names = std::make_shared<index::DecodeSettings>(index::DecodeSettings{
        names.hosts, names.services, m_options.names->loadedDefinitions, m_options.names->bindings});
    savePreferences();
    if (m_pending.session)
        m_pending.session->rename(m_options.names);
    if (!isOpen())
        return;
    m_current.session->rename(m_options.names);
    m_analysingAll = m_analysed = false;
    m_timer.start(10);
}

void Document::setLoadedDefinitions(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions)
{
    index::DecodeSettings names = *m_options.names;
    names.loadedDefinitions = std::move(loadedDefinitions);
    changeSettings(std::move(names));
}

void Document::setBindings(std::map<std::string, std::string> bindings)
{
    index::DecodeSettings names = *m_options.names;
    names.bindings = std::move(bindings);
    changeSettings(std::move(names));
    savePreferences();
}

void Document::changeSettings(index::DecodeSettings names)
{
    if (names == *m_options.names)
        return;
    m_options.names = std::make_shared<index::DecodeSettings>(std::move(names));
    m_pending.outdated = true;
    reread(m_selected ? m_selected : m_awaitedRow);
}

void Document::savePreferences()
{
    storePreferences(m_options);
    Q_EMIT preferencesChanged();
}

void Document::takePreferences(const session::Options& others)
{
    m_options.thresholds = others.thresholds;
    index::DecodeSettings names = *others.names;
    names.loadedDefinitions = m_options.names->loadedDefinitions;
    changeSettings(std::move(names));
}

void Document::setRequirements(requirements::Requirements all)
{
    m_requirements = std::move(all);
    m_outcomes = std::make_shared<requirements::Outcomes>();
    resetAnalysis();
    m_timer.start(10);
}

void Document::resetAnalysis()
{
    if (m_analysing)
        m_analysing->cancel();
    dispose(std::move(m_analysing));
    dispose(std::move(m_checker));
    m_analysed = false;
    m_analysisPause = 0;
    m_checker = m_requirements.empty() ? nullptr : std::make_shared<requirements::Checker>(m_requirements);
}

std::vector<QStringList> Document::runs() const
{
    std::vector<QStringList> all;
    for (const std::vector<std::string>& run :
         isOpen() ? m_current.session->runs() : std::vector<std::vector<std::string>>())
        all.push_back(toQtList(run));
    return all;
}

void Document::setSystemSelection(session::SystemSelection selection)
{
    if (std::exchange(m_systemSelection, selection) != selection)
        Q_EMIT systemSelectionChanged();
}

void Document::setPeriod(std::optional<analysis::Period> period)
{
    if (std::exchange(m_period, period) != period)
        Q_EMIT periodChanged();
}

void Document::reread(std::optional<index::RowId> awaited)
{
    if (isOpen())
        continueWith(m_current.session->reread(m_options), awaited);
}

void Document::continueWith(std::unique_ptr<session::Session> next, std::optional<index::RowId> awaited)
{
    m_framesBefore = next->source().isOpenEnded() && &next->source() == &m_current.session->source() ? frameCount() : 0;
    replaceCapture({.spool = std::move(m_current.spool),
                    .session = std::move(next),
                    .title = m_current.title,
                    .path = m_current.path,
                    .ring = std::move(m_current.ring),
                    .paths = m_current.paths,
                    .end = m_current.end},
                   true, awaited);
}

Result<> Document::insert(const capture::AddedFrames& frames, Nanoseconds time)
{
    return m_current.session->insert(frames, time);
}

void Document::continueWithCopy(std::shared_ptr<capture::Source> copy)
{
    m_hasUnsavedAnswers = true;
    m_current.ring.reset();
    continueWith(m_current.session->rereadFrom(std::move(copy), m_options), m_selected);
}

void Document::pollRing()
{
    const bool hadNoError = m_current.ring->error().empty();
    if (std::unique_ptr<session::Session> next = m_current.ring->poll(*m_current.session)) {
        const session::SystemSelection selection = m_systemSelection;
        const std::optional<index::FrameId> frame =
            m_selected ? m_current.ring->frameFor(m_snapshot.row(*m_selected).frame) : std::nullopt;
        m_savedFrames = 0;
        const std::optional<index::RowId> row =
            frame ? std::optional(next->snapshot().store->firstRowFrom(*frame)) : std::nullopt;
        continueWith(std::move(next), row);
        setSystemSelection(selection);
    }
    if (hadNoError && !m_current.ring->error().empty())
        Q_EMIT failed(sentence(m_current.ring->error()));
}

void Document::stop()
{
    // The unread part of a recovered capture cannot be saved, so its file is kept for the next start.
    if (m_current.spool && !m_pending.session && !m_current.session->source().isOpenEnded() && !m_status.isOver())
        m_current.spool->leave();
    if (m_pending.session)
        discard(m_pending);
    else if (isOpen())
        m_current.session->stop();
    Q_EMIT advanced();
}

void Document::close()
{
    discard(m_pending);
    replaceCapture({});
}

bool Document::isLive() const
{
    return isOpen() && !m_status.isOver() && m_current.session->source().isOpenEnded();
}

bool Document::isBehind() const
{
    return isOpen() && !m_status.isOver() && (!isLive() || m_snapshot.store->frames.size() < m_framesBefore);
}

u32 Document::frameCount() const
{
    return std::max(m_snapshot.store->frames.size(), m_framesBefore);
}

void Document::select(std::optional<index::RowId> row)
{
    if (row && isOpen() && *row >= m_snapshot.rowCount)
        poll();
    if (row && *row >= m_snapshot.rowCount)
        return;
    if (std::exchange(m_selected, row) != row)
        Q_EMIT selectionChanged();
}

void Document::annotate(const std::function<void(index::Annotations&)>& change)
{
    if (!isOpen())
        return;
    index::Annotations annotations = m_current.session->annotations();
    change(annotations);
    m_current.session->annotate(std::move(annotations));
    poll();
}

bool Document::hasUnsavedWork() const
{
    return isOpen() && (m_hasUnsavedAnswers || m_snapshot.annotations->comments != m_savedComments ||
                        (path().isEmpty() && frameCount() > m_savedFrames));
}

void Document::noteSaved(const index::Snapshot& saved)
{
    // The ring buffer has rotated since the snapshot, so the frames have new numbers.
    if (!isOpen() || saved.store->source != m_snapshot.store->source)
        return;
    m_savedFrames = saved.rowCount > 0 ? saved.row(saved.rowCount - 1).frame + 1 : 0;
    m_hasUnsavedAnswers = false;
    m_savedComments = saved.annotations->comments;
    Q_EMIT advanced();
}

void Document::setPending(Opened next)
{
    discard(m_pending);
    m_pending = std::move(next);
    m_timer.start(10);
    Q_EMIT advanced();
}

void Document::replaceCapture(Opened next, bool sameInput, std::optional<index::RowId> awaited)
{
    m_reread = sameInput;
    m_awaitedRow = awaited;
    if (!sameInput) {
        m_savedFrames = m_framesBefore = 0;
        m_hasUnsavedAnswers = false;
        m_savedComments.clear();
    }
    resetAnalysis();
    m_analysisFailure.clear();
    m_outcomes = std::make_shared<requirements::Outcomes>();
    dispose(std::move(m_trace));
    m_analysisClock.start();
    m_analysisResult = std::make_shared<analysis::AnalysisResult>();
    m_systemSelection = {};
    // The panels release their snapshots on the signals below. The store must outlive those, to be freed elsewhere.
    std::shared_ptr<const void> store = m_snapshot.store;
    discard(m_current);
    m_current = std::move(next);
    m_selected.reset();
    m_status = {};
    m_snapshot = isOpen() ? m_current.session->snapshot() : index::Snapshot();
    m_timer.start(10);
    Q_EMIT replaced();
    Q_EMIT analysed();
    if (!sameInput)
        setPeriod({});
    Q_EMIT systemSelectionChanged();
    Q_EMIT selectionChanged();
    Q_EMIT advanced();
    dispose(std::move(store));
}

void Document::pollPending()
{
    const session::Status arriving = m_pending.session ? m_pending.session->status() : session::Status();
    if (arriving.stage == Stage::Failed) {
        const std::string& cause = arriving.problems.front();
        const QString message =
            !m_pending.spool ? QString("%1: %2.").arg(m_pending.title, toQt(cause)) : sentence(cause);
        discard(m_pending);
        Q_EMIT failed(message);
    } else if (arriving.stage != Stage::Opening) {
        const bool outdated = std::exchange(m_pending.outdated, false);
        // A recovered file becomes an unsaved capture again. The file is removed once the user saves or discards it.
        if (!m_pending.path.isEmpty() && m_pending.paths.size() == 1 &&
            (m_pending.spool = Spool::claim(m_pending.path)))
            m_pending.path.clear();
        replaceCapture(std::exchange(m_pending, {}));
        if (outdated)
            reread();
    }
}

void Document::poll()
{
    pollPending();

    if (m_current.ring)
        pollRing();
    if (m_current.end.hasExpired() && isLive())
        m_current.session->stop();
    const bool wasOver = m_status.isOver();
    bool fresh = false;
    if (isOpen()) {
        m_status = m_current.session->status();
        fresh = pollAnalysis();
        m_snapshot = m_current.session->snapshot();
    }
    // The interval is short at first, so that a small file appears at once.
    if (isBusy())
        m_timer.setInterval(m_analysing ? 10 : std::min(m_timer.interval() * 2, 100));
    else
        m_timer.stop();
    Q_EMIT advanced();
    if (m_awaitedRow && *m_awaitedRow < m_snapshot.rowCount)
        select(m_selected.value_or(*std::exchange(m_awaitedRow, {})));
    if (fresh)
        Q_EMIT analysed();
    if (!wasOver && m_status.isOver())
        Q_EMIT finished();
}

bool Document::pollAnalysis()
{
    const bool due = m_status.isOver() ? !m_analysed : m_analysisClock.elapsed() >= m_analysisPause;
    const bool starts = !m_analysing && due;
    if (starts) {
        m_analysingAll = m_status.isOver();
        m_analysisClock.start();
        m_analysing =
            std::make_unique<Job<Analysed>>([session = m_current.session, checker = m_checker,
                                             snapshot = m_current.session->snapshot()](CancelToken& token) mutable {
                // The trace comes first, so that the result has its lanes.
                Analysed analysed{.trace = session->trace()};
                analysed.result = session->analysisResult(*snapshot.settings, token.cancelled);
                if (!checker)
                    return analysed;
                snapshot.rowCount = analysed.result.rowCount;
                snapshot.discoveryDatabase = snapshot.store->discoveryDatabase();
                analysed.outcomes = checker->check(snapshot, analysed.result,
                                                   session->source().kind() == capture::Source::Kind::Live, token);
                addTo(analysed.result, analysed.outcomes);
                return analysed;
            });
    }
    if (!m_analysing || !m_analysing->isDone(std::chrono::milliseconds(starts ? 5 : 0)))
        return false;
    Result<Analysed> result = m_analysing->take();
    m_analysing.reset();
    if (result) {
        m_analysisResult = sharedUntilDisposed(std::move(result->result));
        m_outcomes = std::make_shared<const requirements::Outcomes>(std::move(result->outcomes));
        m_trace = std::move(result->trace);
        m_analysisFailure.clear();
    } else if (m_analysisFailure.isEmpty()) {
        m_analysisFailure = tr("The analysis is incomplete: %1.").arg(toQt(result.error()));
        // If reading has failed, the banner already names the cause.
        if (!m_status.aborted)
            Q_EMIT failed(m_analysisFailure);
    }
    m_analysed = m_analysingAll;
    // Indexing waits while the analysis runs, so the analysis may use at most a tenth of the time.
    m_analysisPause = std::max<qint64>(250, 10 * m_analysisClock.restart());
    return true;
}

void Document::discard(Opened& opened)
{
    // The ring uses the session, and a session that is still opening may yet create the spool's file.
    opened.ring.reset();
    if (opened.session && (!opened.spool || opened.session->status().stage != Stage::Opening))
        dispose(std::move(opened.session));
    // The members must be destroyed in reverse order, and an assignment would not keep that order.
    std::ignore = std::exchange(opened, {});
}

} // namespace reprowire::ui
