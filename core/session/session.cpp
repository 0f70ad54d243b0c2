#include "core/session/session.h"

#include "core/index/indexer.h"
#include "core/util/text.h"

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
        status.problems.push_back(
            fmt::format("frames of link type {} are counted, but not decoded", joined(unknown, " and ")));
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
            return fmt::format("{}: {}", paths[0] == "-" ? "standard input" : printable(paths[0]), cause);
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
    if (m_options.analyses)
        m_analysis = analysis::Analysis::create(*m_store, m_options.thresholds, m_options.names, m_options.timelines);
    m_reading.emplace([this, rules = m_options.rules, overlap = m_options.overlap](CancelToken& token) {
        read(rules, overlap, token);
    });
}

Session::~Session()
{
    m_reading.reset();
}

Status Session::status(std::chrono::milliseconds patience) const
{
    if (m_reading)
        m_reading->isDone(patience);
    const std::lock_guard lock(m_mutex);
    Status status = m_status;
    status.progress = source().progressAt(m_offset);
    return status;
}

index::Snapshot Session::snapshot() const
{
    // The count comes first, so that the directory knows all that those rows announce.
    const u32 rowCount = m_store->rows.size();
    return {m_store, rowCount, m_store->discoveryDatabase(), m_annotations, m_options.names};
}

analysis::AnalysisResult Session::analysisResult(const index::DecodeSettings& names) const
{
    if (!m_analysis)
        return {};
    ++m_waitingForResult;
    const std::lock_guard indexing(m_indexing);
    --m_waitingForResult;
    std::unique_lock lock(m_mutex);
    analysis::Analysis::Circumstances circumstances{m_status.drops};
    // Silence on a live link is news, once frames that are on their way have had time to come.
    if (source().kind() == capture::Source::Kind::Live) {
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
                    .problems = {m_stopped ? "stopped before anything arrived" : opened.error()}};
        return;
    }
    capture::Container& container = **opened;
    index::Observer nobody;
    index::Indexer indexer(*m_store, rules, overlap, m_analysis ? *m_analysis : nobody);
    const bool live = source().kind() == capture::Source::Kind::Live;
    const auto full = [&] {
        return std::max(m_store->rows.size(), m_store->frames.size()) >= index::Indexer::mostRows;
    };
    std::unique_lock lock(m_mutex);
    m_status.stage = Status::Stage::Reading;
    lock.unlock();
    index::readBatches(container, *m_store, m_analysis != nullptr, [&](const index::Batch& batch) {
        // A mutex is not fair, and the readers would take it again at once.
        while (m_waitingForResult.load(std::memory_order_relaxed) > 0)
            std::this_thread::yield();
        const std::lock_guard indexing(m_indexing);
        indexer.add(batch);
        const std::lock_guard counting(m_mutex);
        if (live && batch.frames > 0)
            m_lastFrame = Clock::now();
        m_status.frames += batch.frames;
        countRows(*m_store, m_status);
        m_status.drops = batch.drops;
        m_offset = batch.offset;
        return !token.cancelled && !full();
    });

    // Nobody will read what is unpacked after the damage.
    if (!container.damage().empty() && !source().isOpenEnded())
        m_store->source->stop();
    const std::lock_guard indexing(m_indexing);
    indexer.finish();
    lock.lock();
    m_ended = Clock::now();
    if (full())
        m_status.problems.push_back(
            fmt::format("only the first {} are read", counted(index::Indexer::mostRows, "row")));
    if (!container.damage().empty() && !(m_stopped && source().error().empty()))
        m_status.problems.push_back(container.damage());
    m_status.whole = m_status.problems.empty() && !token.cancelled;
    if (!m_status.whole)
        m_incompleteReason =
            m_status.problems.empty() ? phrase("reading was stopped") : joined(m_status.problems, "; ");
    noteUnknownLinks(container.interfaces(), m_status);
    m_status.stage = Status::Stage::Done;
}

} // namespace reprowire::session
