#include "ui/document/document.h"

#include "ui/common/text.h"
#include "ui/document/preferences.h"

#include "core/wire/string_lists.h"
#include "core/wire/text.h"
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace reprowire::ui {

using Stage = session::Status::Stage;

Document::Document(QObject* parent) : QObject(parent), m_options(loadPreferences())
{
    connect(&m_timer, &QTimer::timeout, this, &Document::poll);
}

Document::~Document()
{
    m_analysing.reset();
    discard(m_pending);
    discard(m_current);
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
    await({.session = std::move(*opened),
           .title = piped    ? tr("Standard input")
                    : merged ? tr("%1 and %2 more").arg(first.fileName(), QString::number(paths.size() - 1))
                             : first.fileName(),
           .path = isFile ? first.absoluteFilePath() : QString(),
           .merged = merged});
}

void Document::capture(const capture::LiveOptions& options, session::Ring::Limit limit)
{
    QDir().mkpath(spoolFolder());
    const QString spool =
        QDir(spoolFolder()).filePath(QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss-zzz") + ".pcapng");
    await({session::Session::capture(options, spool.toStdString(), m_options),
           toQt(joined(options.interfaces, ", ")),
           {},
           spool,
           false,
           std::make_unique<session::Ring>(limit, spool.toStdString())});
}

void Document::follow(std::unique_ptr<capture::Input> live, const QString& title)
{
    await({session::Session::follow(std::move(live), {}, m_options), title});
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
    storePreferences(m_options);
    reread();
}

void Document::setNames(const index::Names& names)
{
    m_options.names = std::make_shared<index::Names>(
        index::Names{names.hosts, names.services, m_options.names->catalog, m_options.names->bindings});
    storePreferences(m_options);
    if (m_pending.session)
        m_pending.session->rename(m_options.names);
    if (!isOpen())
        return;
    m_current.session->rename(m_options.names);
    m_analysingAll = m_analysed = false;
    m_timer.start(10);
}

void Document::setCatalog(std::shared_ptr<const index::Catalog> catalog)
{
    index::Names names = *m_options.names;
    names.catalog = std::move(catalog);
    redefine(std::move(names));
}

void Document::setBindings(std::map<std::string, std::string> bindings)
{
    index::Names names = *m_options.names;
    names.bindings = std::move(bindings);
    redefine(std::move(names));
    storePreferences(m_options);
}

void Document::redefine(index::Names names)
{
    if (names == *m_options.names)
        return;
    m_options.names = std::make_shared<index::Names>(std::move(names));
    m_pending.outdated = true;
    const std::optional<index::RowId> row = m_selected ? m_selected : m_awaitedRow;
    reread();
    m_awaitedRow = row;
}

void Document::setFocus(session::Focus focus)
{
    if (std::exchange(m_focus, focus) != focus)
        Q_EMIT focusChanged();
}

void Document::reread()
{
    if (isOpen())
        succeed(m_current.session->reread(m_options));
}

void Document::succeed(std::unique_ptr<session::Session> next)
{
    adopt({std::move(next), m_current.title, m_current.path, std::exchange(m_current.spool, {}), false,
           std::move(m_current.ring), m_current.merged},
          true);
}

void Document::pollRing()
{
    const bool wasSound = m_current.ring->error().empty();
    if (std::unique_ptr<session::Session> next = m_current.ring->poll(*m_current.session)) {
        const session::Focus focus = m_focus;
        const std::optional<index::FrameId> frame =
            m_selected ? m_current.ring->frameFor(m_snapshot.row(*m_selected).frame) : std::nullopt;
        m_savedFrames = 0;
        succeed(std::move(next));
        setFocus(focus);
        m_awaitedRow = frame ? std::optional(m_snapshot.store->firstRowFrom(*frame)) : std::nullopt;
    }
    if (wasSound && !m_current.ring->error().empty())
        Q_EMIT failed(sentence(m_current.ring->error()));
}

void Document::stop()
{
    if (m_pending.session)
        discard(m_pending);
    else if (isOpen())
        m_current.session->stop();
    Q_EMIT advanced();
}

void Document::close()
{
    discard(m_pending);
    adopt({});
}

bool Document::isLive() const
{
    return isOpen() && !m_status.isOver() && m_current.session->source().isOpenEnded();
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
    return isOpen() && (m_snapshot.annotations->comments != m_savedComments ||
                        (path().isEmpty() && m_snapshot.store->frames.size() > m_savedFrames));
}

void Document::noteSaved(const index::Snapshot& saved)
{
    m_savedFrames = saved.rowCount > 0 ? saved.row(saved.rowCount - 1).frame + 1 : 0;
    m_savedComments = saved.annotations->comments;
    Q_EMIT advanced();
}

QString Document::spoolFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/live";
}

void Document::await(Opened next)
{
    discard(m_pending);
    m_pending = std::move(next);
    m_timer.start(10);
    Q_EMIT advanced();
}

void Document::adopt(Opened next, bool sameInput)
{
    m_reread = sameInput;
    m_awaitedRow.reset();
    if (!sameInput) {
        m_savedFrames = 0;
        m_savedComments.clear();
    }
    m_analysing.reset();
    m_analysed = false;
    m_analysisPause = 0;
    m_analysisClock.start();
    m_overview = std::make_shared<analysis::Overview>();
    m_focus = {};
    discard(m_current);
    m_current = std::move(next);
    m_selected.reset();
    m_status = {};
    m_snapshot = isOpen() ? m_current.session->snapshot() : index::Snapshot();
    m_timer.start(10);
    Q_EMIT replaced();
    Q_EMIT analysed();
    Q_EMIT focusChanged();
    Q_EMIT selectionChanged();
    Q_EMIT advanced();
}

void Document::poll()
{
    const session::Status arriving = m_pending.session ? m_pending.session->status() : session::Status();
    if (arriving.stage == Stage::Failed) {
        const std::string& cause = arriving.problems.front();
        const QString message =
            m_pending.spool.isEmpty() ? QString("%1: %2.").arg(m_pending.title, toQt(cause)) : sentence(cause);
        discard(m_pending);
        Q_EMIT failed(message);
    } else if (arriving.stage != Stage::Opening) {
        const bool outdated = std::exchange(m_pending.outdated, false);
        adopt(std::exchange(m_pending, {}));
        if (outdated)
            reread();
    }

    if (m_current.ring)
        pollRing();
    const bool wasOver = m_status.isOver();
    bool fresh = false;
    if (isOpen()) {
        m_status = m_current.session->status();
        fresh = pollAnalysis();
        m_snapshot = m_current.session->snapshot();
    }
    // Quick at first, so that a small file shows at once.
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
        m_analysing.emplace([session = m_current.session.get(), names = m_options.names](session::Control&) {
            return session->overview(*names);
        });
    }
    if (!m_analysing || !m_analysing->isDone(std::chrono::milliseconds(starts ? 5 : 0)))
        return false;
    m_overview = std::make_shared<analysis::Overview>(m_analysing->take());
    m_analysing.reset();
    m_analysed = m_analysingAll;
    // Indexing waits for an overview, so it gets at most a tenth of the time.
    m_analysisPause = std::max<qint64>(250, 10 * m_analysisClock.restart());
    return true;
}

void Document::discard(Opened& opened)
{
    const QString spool = std::exchange(opened, {}).spool;
    if (!spool.isEmpty())
        QFile::remove(spool);
}

} // namespace reprowire::ui
