#include "core/session/listing.h"

#include "core/session/sorting.h"
#include "core/util/text.h"

namespace reprowire::session {
namespace {

using Clock = std::chrono::steady_clock;

/// Puts the rows of the update into the order of the query, or says why it cannot.
void order(Listing::Update& update, const index::Snapshot& snapshot, const Query& query, CancelToken& token)
{
    if (query.sortBy.kind == TableColumn::Kind::Number)
        update.rows = query.descending ? update.rows.reversed() : update.rows;
    else if (update.rows.size() <= mostSortedRows)
        update.rows = sorted(snapshot, query, update.rows, token);
    else
        update.unsorted = phrase("at most {} can be sorted, so the list is in capture order; narrow it with a filter",
                                 counted(mostSortedRows, "row"));
}

} // namespace

/// The rows that a job has found so far.
class Listing::FoundRows {
public:
    explicit FoundRows(RowList start) : m_rows(std::move(start)) {}

    void append(const Rows& rows)
    {
        const std::lock_guard lock(m_mutex);
        m_rows.append(rows);
    }
    RowList copy() const
    {
        const std::lock_guard lock(m_mutex);
        return m_rows;
    }

private:
    mutable std::mutex m_mutex;
    RowList m_rows;
};

void Listing::setQuery(Query query)
{
    if (m_job) {
        m_job->cancel();
        m_cancelled.push_back(std::move(m_job));
    }
    m_query = std::move(query);
    m_listed = {};
    m_outdated = false;
    m_nextRepeat = {};
    m_whyIncomplete.clear();
    m_whyUnsorted.clear();
    m_found.reset();
}

std::optional<Listing::Update> Listing::poll(const index::Snapshot& snapshot, const RowList& shown)
{
    m_cancelled.remove_if([](const auto& job) { return job->isDone(); });
    m_total = snapshot.rowCount;
    const bool idle = !m_job;
    if (idle)
        startWork(snapshot, shown);
    if (!m_job)
        return std::nullopt;
    // A small capture or a few new rows take almost no time, so a short wait saves the caller another poll.
    if (!m_job->isDone(std::chrono::milliseconds(idle ? 5 : 0)))
        return rowsSoFar(shown);
    Result<Update> done = m_job->take();
    m_job.reset();
    m_found.reset();
    Update update = done ? std::move(*done)
                         : Update{m_replacing && !m_showsNewRows ? RowList() : shown, !shown.empty(), done.error()};
    update.replaces = update.replaces && !m_showsNewRows;
    m_whyUnsorted = update.unsorted;
    if (m_replacing || m_whyIncomplete.empty())
        m_whyIncomplete = update.untested;
    // Listing all rows again may use at most a third of the time.
    if (m_replacing)
        m_nextRepeat = Clock::now() + 2 * (Clock::now() - m_started);
    return update;
}

std::optional<Listing::Update> Listing::rowsSoFar(const RowList& shown)
{
    // If the job ends at once and gives the rows that are shown already, the table need not be reset.
    constexpr std::chrono::milliseconds patience(20);
    if (!m_found || (!m_showsNewRows && Clock::now() - m_started < patience))
        return std::nullopt;
    const bool replaces = !std::exchange(m_showsNewRows, true) && !shown.empty();
    return Update{m_found->copy(), replaces};
}

std::optional<double> Listing::progress() const
{
    const bool behind = m_listed.rowCount < m_total || m_outdated;
    if (!m_job && !behind)
        return std::nullopt;
    const double done = m_job ? m_workFrom + m_job->progress() * (m_listed.rowCount - m_workFrom) : m_listed.rowCount;
    return done / std::max(m_total, 1U);
}

void Listing::startWork(const index::Snapshot& snapshot, const RowList& shown)
{
    constexpr u32 batch = 1 << 18;
    const bool fresh = !m_listed.store;
    const bool ordered = m_query.isInCaptureOrder();
    const bool grown = snapshot.rowCount > m_listed.rowCount;
    m_outdated =
        m_outdated ||
        (!fresh && !m_listed.readsLike(snapshot) &&
         (!m_query.filter.isBlank() || !m_query.scope.filter.value_or(filter::Filter()).isBlank() || !ordered));
    const bool caughtUp = snapshot.rowCount - m_listed.rowCount < batch;
    const bool repeat = (ordered ? m_outdated && caughtUp : m_outdated || grown) && Clock::now() >= m_nextRepeat;
    if (!fresh && !repeat && !(ordered && grown))
        return;

    m_replacing = fresh || repeat;
    m_outdated = m_outdated && !repeat;
    m_workFrom = m_replacing ? 0 : m_listed.rowCount;
    m_listed = snapshot;
    m_showsNewRows = !m_replacing || shown.empty();
    m_started = Clock::now();
    const auto found = std::make_shared<FoundRows>(m_replacing ? RowList() : shown);
    // When rows are tested again, the earlier list is the better one until the job has ended.
    m_found = ordered && !repeat ? found : nullptr;
    m_job = std::make_unique<Job<Update>>([listed = m_listed, query = m_query, from = m_workFrom, found,
                                           replaced = m_showsNewRows ? RowList() : shown](CancelToken& token) {
        Update update{.untested = findMatches(listed, query, from, token, std::bind_front(&FoundRows::append, found))};
        update.rows = found->copy();
        order(update, listed, query, token);
        update.replaces = !update.rows.startsWith(replaced);
        return update;
    });
}

} // namespace reprowire::session
