#include "core/session/session.h"

#include "core/index/indexer.h"
#include "core/util/text.h"

#include <stdexcept>

namespace reprowire::session {
namespace {

void countRows(const index::Store& store, Status& status)
{
    const u32 end = store.rows.size();
    for (auto id = static_cast<index::RowId>(status.rows.total()); id < end; ++id)
        status.rows.add(store.rows[id].protocol);
}

void noteUnknownLinks(const std::vector<capture::Interface>& interfaces, Status& status)
{
    std::set<std::string> unknown;
    for (const capture::Interface& interface : interfaces) {
        if (net::linkTypeName(interface.linkType).empty())
            unknown.insert(std::to_string(interface.linkType));
    }
    if (!unknown.empty())
        status.problems.push_back(phrase("frames of link type {} are counted, but not decoded", joined(unknown, ", ")));
}

std::string abortText(const capture::Source& source, const std::string& cause)
{
    if (source.kind() == capture::Source::Kind::Live)
        return phrase("the capture has stopped: {}", cause);
    return phrase("reading has stopped: {}", cause);
}

bool isFull(const index::Store& store)
{
    return std::max(store.rows.size(), store.frames.size()) >= index::Indexer::mostRows;
}

} // namespace

Result<std::unique_ptr<Session>> Session::open(const std::string& path, Options options)
{
    return capture::Source::open(path).map([&](std::unique_ptr<capture::Source> source) {
        return std::unique_ptr<Session>(new Session(std::move(source), std::move(options)));
    });
}

Result<std::unique_ptr<Session>> Session::open(const std::vector<std::string>& paths, Options options)
{
    if (paths.size() == 1)
        return open(paths[0], std::move(options)).map_error([&](const std::string& cause) {
            return fmt::format("{}: {}", paths[0] == "-" ? phrase("standard input") : printable(paths[0]), cause);
        });
    return capture::Source::merge(paths).map([&](std::unique_ptr<capture::Source> source) {
        return std::make_unique<Session>(std::move(source), std::move(options));
    });
}

std::unique_ptr<Session> Session::capture(capture::LiveOptions live, const std::string& spoolPath, Options options)
{
    return follow(capture::captureLive(std::move(live)), spoolPath, std::move(options));
}

std::unique_ptr<Session> Session::follow(std::unique_ptr<capture::Input> live, const std::string& spoolPath,
                                         Options options)
{
    return std::unique_ptr<Session>(
        new Session(capture::Source::follow(std::move(live), spoolPath), std::move(options)));
}

std::unique_ptr<Session> Session::reread(Options options) const
{
    std::unique_ptr<Session> session(new Session(m_store->source, std::move(options)));
    session->m_annotations = m_annotations;
    return session;
}

Session::Session(std::shared_ptr<capture::Source> source, Options options)
    : m_options(std::move(options)), m_store(std::make_shared<index::Store>(std::move(source)))
{
    m_status.problems.reserve(1);
    if (m_options.analyses)
        m_analysis = analysis::Analysis::create(*m_store, m_options.thresholds, m_options.names, m_options.timelines);
    m_reading.emplace([this, rules = m_options.rules, overlap = m_options.overlap](CancelToken& token) {
        if (const Result<> done = catchExceptions([&] { read(rules, overlap, token); }); !done)
            abortReading(done.error());
    });
    // A job that is already done may never have started.
    if (m_reading->isDone()) {
        if (const Result<> started = m_reading->take(); !started)
            abortReading(started.error());
        m_reading.reset();
    }
}

Session::~Session()
{
    m_reading.reset();
}

Status Session::status(std::chrono::milliseconds timeout) const
{
    if (m_reading)
        m_reading->isDone(timeout);
    const std::lock_guard lock(m_mutex);
    Status status = m_status;
    status.progress = source().progressAt(m_offset);
    return status;
}

index::Snapshot Session::snapshot() const
{
    // The rows are counted first, so that the discovery database has everything that those rows announce.
    const u32 rowCount = m_store->rows.size();
    return {m_store, rowCount, m_store->discoveryDatabase(), m_annotations, m_options.names};
}

analysis::AnalysisResult Session::analysisResult(const index::DecodeSettings& names) const
{
    if (!m_options.analyses)
        return {};
    ++m_waitingForResult;
    const std::lock_guard indexing(m_indexing);
    --m_waitingForResult;
    std::unique_lock lock(m_mutex);
    if (!m_trackersAreConsistent)
        throw std::runtime_error(phrase("reading the capture has failed"));
    analysis::Analysis::Circumstances circumstances{.drops = m_status.drops, .comments = m_comments};
    // Silence on a live link can be a finding. Half a second is allowed for frames that are still on their way.
    if (source().kind() == capture::Source::Kind::Live && source().isListening()) {
        const Nanoseconds idle =
            std::chrono::nanoseconds((m_status.isOver() ? m_ended : Clock::now()) - m_lastFrame).count();
        circumstances.quiet = std::max<Nanoseconds>(idle - second / 2, 0);
    }
    const std::string incompleteReason = m_incompleteReason;
    lock.unlock();
    analysis::AnalysisResult result = m_analysis->analysisResult(names, circumstances);
    result.incompleteReason = incompleteReason;
    return result;
}

void Session::stop()
{
    m_stopped = true;
    if (source().isOpenEnded())
        m_store->source->stop();
    else if (m_reading)
        m_reading->cancel();
}

void Session::read(const index::DecodeRules& rules, index::Overlap overlap, CancelToken& token)
{
    const Result<std::unique_ptr<capture::Container>> opened = capture::Container::open(source(), token.cancelled);
    if (!opened) {
        const std::lock_guard lock(m_mutex);
        m_status = {.stage = Status::Stage::Failed,
                    .problems = {m_stopped && source().check()
                                     ? phrase("the capture was stopped before any data arrived")
                                     : opened.error()}};
        return;
    }
    capture::Container& container = **opened;
    index::Observer nobody;
    index::Indexer indexer(*m_store, rules, overlap, m_analysis ? *m_analysis : nobody);
    const bool live = source().kind() == capture::Source::Kind::Live;
    std::unique_lock lock(m_mutex);
    m_status.stage = Status::Stage::Reading;
    m_comments = container.comments();
    lock.unlock();
    index::readBatches(container, *m_store, m_analysis != nullptr, [&](const index::Batch& batch) {
        // A mutex is not fair. Without this pause, indexing would lock it again before a waiting analysis could.
        while (m_waitingForResult.load(std::memory_order_relaxed) > 0)
            std::this_thread::yield();
        const std::lock_guard indexing(m_indexing);
        m_trackersAreConsistent = false;
        indexer.add(batch);
        m_trackersAreConsistent = true;
        const std::lock_guard counting(m_mutex);
        if (live && batch.frames > 0)
            m_lastFrame = Clock::now();
        m_status.frames += batch.frames;
        countRows(*m_store, m_status);
        m_status.drops = batch.drops;
        m_offset = batch.offset;
        return !token.cancelled && !isFull(*m_store);
    });

    // The data after the damage will never be read, so it need not be unpacked.
    if (!container.damage().empty() && !source().isOpenEnded())
        m_store->source->stop();
    const std::lock_guard indexing(m_indexing);
    m_trackersAreConsistent = false;
    indexer.finish();
    m_trackersAreConsistent = true;
    finishReading(container, token.cancelled);
}

void Session::finishReading(const capture::Container& container, bool cancelled)
{
    const std::lock_guard lock(m_mutex);
    m_ended = Clock::now();
    // Stopping a pipe may cut its last record, which is not damage.
    const bool cutByStopping = m_stopped && source().endReason().empty();
    if (const Result<> intact = source().check(); !intact) {
        m_status.aborted = true;
        m_status.problems.push_back(abortText(source(), intact.error()));
    } else if (!container.damage().empty() && !cutByStopping) {
        m_status.problems.push_back(container.damage());
    }
    if (isFull(*m_store))
        m_status.problems.push_back(phrase("only the first {} are read", counted(index::Indexer::mostRows, "row")));
    m_status.whole = m_status.problems.empty() && !cancelled;
    if (!m_status.whole)
        m_incompleteReason =
            m_status.problems.empty() ? phrase("reading was stopped") : joined(m_status.problems, "; ");
    noteUnknownLinks(container.interfaces(), m_status);
    m_status.stage = Status::Stage::Done;
}

void Session::abortReading(const std::string& cause)
{
    if (source().isOpenEnded())
        m_store->source->stop();
    const std::lock_guard indexing(m_indexing);
    // Freeing the unusable trackers first makes room for the message, and for the window to show the rows.
    if (!m_trackersAreConsistent)
        m_analysis.reset();
    const std::lock_guard lock(m_mutex);
    m_ended = Clock::now();
    m_status.frames = m_store->frames.size();
    countRows(*m_store, m_status);
    m_status.aborted = true;
    m_status.whole = false;
    m_status.stage = m_status.stage == Status::Stage::Opening ? Status::Stage::Failed : Status::Stage::Done;
    // The constructor has reserved room for one problem, so the cause is recorded even if no memory is left.
    m_status.problems.clear();
    Result<std::string> text = catchExceptions([&] { return abortText(source(), cause); });
    m_status.problems.push_back(std::move(text ? *text : text.error()));
    m_incompleteReason = m_status.problems.front();
}

} // namespace reprowire::session
