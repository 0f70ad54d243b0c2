#include "core/session/session.h"

#include "core/capture/blank_payloads.h"
#include "core/index/indexer.h"
#include "core/session/capture_points.h"
#include "core/session/merging.h"
#include "core/trace/findings.h"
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
    const auto plan = std::make_shared<MergePlan>();
    const auto makePlan = [=](std::vector<capture::MergedPart>& parts, const std::atomic<bool>& stop) {
        *plan = MergePlan::of(parts, paths, options, stop);
    };
    return capture::Source::merge(paths, makePlan).map([&](std::unique_ptr<capture::Source> source) {
        return std::make_unique<Session>(std::move(source), std::move(options), plan);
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
    std::unique_ptr<Session> session(new Session(m_store->source, std::move(options), m_plan, m_lacks));
    session->m_annotations = m_annotations;
    return session;
}

std::unique_ptr<Session> Session::rereadFrom(std::shared_ptr<capture::Source> copy, Options options) const
{
    const std::lock_guard lock(m_mutex);
    auto session = std::make_unique<Session>(std::move(copy), std::move(options), m_plan, m_incompleteReason);
    session->m_annotations = m_annotations;
    return session;
}

Session::Session(std::shared_ptr<capture::Source> source, Options options, std::shared_ptr<const MergePlan> plan,
                 std::string lacks)
    : m_options(std::move(options)),
      m_plan(std::move(plan)),
      m_lacks(std::move(lacks)),
      m_store(std::make_shared<index::Store>(std::move(source), m_options.groupsRows))
{
    m_status.problems.reserve(1);
    if (m_options.analyses)
        m_analysis = analysis::Analysis::create(*m_store, m_options.thresholds, m_options.names, m_options.timelines);
    m_reading.emplace([this, own = m_options](CancelToken& token) {
        if (const Result<> done = catchExceptions([&] { read(own, token); }); !done)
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

analysis::AnalysisResult Session::analysisResult(const index::DecodeSettings& names,
                                                 const std::atomic<bool>& cancelled) const
{
    if (!m_options.analyses)
        return {};
    ++m_waitingForResult;
    const std::lock_guard indexing(m_indexing);
    --m_waitingForResult;
    std::unique_lock lock(m_mutex);
    if (!m_trackersAreConsistent)
        throw std::runtime_error(phrase("reading the capture has failed"));
    analysis::Analysis::Circumstances circumstances{
        .drops = m_status.drops, .comments = m_comments, .runs = m_hasRuns ? &m_plan->findingsOfRuns : nullptr};
    // Silence on a live link can be a finding. Half a second is allowed for frames that are still on their way.
    if (source().kind() == capture::Source::Kind::Live && source().isListening()) {
        const Nanoseconds idle =
            std::chrono::nanoseconds((m_status.isOver() ? m_ended : Clock::now()) - m_lastFrame).count();
        circumstances.quiet = std::max<Nanoseconds>(idle - second / 2, 0);
    }
    const std::string incompleteReason = m_incompleteReason;
    const std::shared_ptr<const trace::Trace> trace = m_trace;
    const bool judgesAtReceiver = m_judgesAtReceiver;
    lock.unlock();
    analysis::AnalysisResult result = m_analysis->analysisResult(names, circumstances, cancelled);
    if (!incompleteReason.empty())
        result.incompleteReason =
            incompleteReason + (result.incompleteReason.empty() ? "" : "; " + result.incompleteReason);
    if (trace)
        trace::addTo(result, *trace, judgesAtReceiver);
    if (circumstances.runs)
        addFindings(result, {runsFinding(*m_plan)});
    return result;
}

std::shared_ptr<const trace::Trace> Session::trace() const
{
    const std::lock_guard lock(m_mutex);
    return m_trace;
}

std::vector<std::vector<std::string>> Session::runs() const
{
    const std::lock_guard lock(m_mutex);
    return m_hasRuns ? m_plan->runs : std::vector<std::vector<std::string>>();
}

void Session::stop()
{
    m_stopped = true;
    if (source().isOpenEnded())
        m_store->source->stop();
    else if (m_reading)
        m_reading->cancel();
}

Result<> Session::insert(const capture::AddedFrames& frames, Nanoseconds time)
{
    std::vector<capture::Interface> interfaces;
    for (u32 i = 0; i < m_store->interfaces.size(); ++i)
        interfaces.push_back(m_store->interfaces[i]);
    // The store gets the interfaces with the first frame. Until then the file is only its header.
    if (interfaces.empty()) {
        const std::atomic<bool> neverWait = true;
        const Result<std::unique_ptr<capture::Container>> header = capture::Container::open(source(), neverWait);
        if (!header)
            return tl::make_unexpected(header.error());
        for (capture::Record record; (*header)->next(record) && record.kind == capture::Record::Kind::Other;) {
        }
        interfaces = (*header)->interfaces();
    }
    return m_store->source->insert(blocksOf(frames, time, interfaces));
}

void Session::read(const Options& options, CancelToken& token)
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
    const std::optional<CapturePoints> points =
        options.findsPoints ? CapturePoints::in(m_store->source, options.rules, m_plan.get(), token.cancelled)
                            : std::nullopt;
    const bool judgesAtReceiver = points && points->receivers;
    index::Indexer indexer(*m_store, options.rules, options.overlap, m_analysis ? *m_analysis : nobody,
                           judgesAtReceiver ? index::Indexer::UpstreamTest(*points->receivers) : nullptr);
    const bool live = source().kind() == capture::Source::Kind::Live;
    std::unique_lock lock(m_mutex);
    m_status.stage = Status::Stage::Reading;
    m_comments = container.comments();
    m_judgesAtReceiver = judgesAtReceiver;
    m_hasRuns = m_plan && !m_plan->runs.empty();
    lock.unlock();
    index::readBatches(container, *m_store, m_analysis != nullptr, options.usesSecondThread,
                       [&](const index::Batch& batch) {
                           // A mutex is not fair. Without this pause, indexing would lock it again before a waiting
                           // analysis could.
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
    if (points && options.analyses) {
        if (Result<trace::Trace> trace =
                points->traceOf(m_store, container.drops(), options.timelines, token.cancelled);
            trace && !token.cancelled) {
            const std::lock_guard publishing(m_mutex);
            m_trace = std::make_shared<const trace::Trace>(std::move(*trace));
        }
    }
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
    if (!m_lacks.empty())
        m_status.problems.push_back(m_lacks);
    if (isFull(*m_store))
        m_status.problems.push_back(phrase("only the first {} are read", counted(index::Indexer::mostRows, "row")));
    m_status.whole = m_status.problems.empty() && !cancelled;
    if (!m_status.whole)
        m_incompleteReason =
            m_status.problems.empty() ? phrase("reading was stopped") : joined(m_status.problems, "; ");
    noteUnknownLinks(container.interfaces(), m_status);
    // A report on such frames alone would read like one on a healthy capture.
    if (m_status.whole && !m_status.problems.empty() && m_status.rows.total() == m_status.rows.otherFrames())
        m_incompleteReason = m_status.problems.back();
    if (capture::hasBlankPayloads(container.comments()))
        m_status.problems.push_back(
            phrase("the capture is anonymized and its payloads are blank, so no value is real"));
    else if (capture::hasAnyBlankPayloads(container.comments()))
        m_status.problems.push_back(phrase(
            "some frames come from an anonymized capture and have blank payloads, so their values are not real"));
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
