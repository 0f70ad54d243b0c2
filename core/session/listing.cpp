#include "core/session/listing.h"

namespace reprowire::session {
namespace {

using Clock = std::chrono::steady_clock;

Rows sortedMatches(const index::Snapshot& snapshot, const Query& query, CancelToken& token, std::string& untested)
{
    struct Keyed {
        CellReader::Key key;
        index::RowId id;
    };
    std::vector<Keyed> keyed;
    CellReader cells(query.sortBy);
    const auto keep = [&](index::RowReader& reader, index::RowId id) { keyed.push_back({cells.key(reader, id), id}); };
    forEachMatch(snapshot, query, 0, snapshot.rowCount, token, keep, &untested);
    // After cancelling, all keys compare as equal. That is safe in a stable sort, and makes it finish quickly.
    std::stable_sort(keyed.begin(), keyed.end(), [&](const Keyed& left, const Keyed& right) {
        return !token.cancelled.load(std::memory_order_relaxed) &&
               (query.descending ? right.key < left.key : left.key < right.key);
    });
    Rows rows(keyed.size());
    std::ranges::transform(keyed, rows.begin(), &Keyed::id);
    return rows;
}

Rows matchesFrom(index::RowId from, const index::Snapshot& snapshot, const Query& query, CancelToken& token,
                 std::string& untested)
{
    Rows rows;
    const auto keep = [&](index::RowReader&, index::RowId id) { rows.push_back(id); };
    forEachMatch(snapshot, query, from, snapshot.rowCount, token, keep, &untested);
    return rows;
}

} // namespace

bool Query::dependsOnEarlierRows() const
{
    return std::ranges::any_of(
        filter.names(), [](const wire::FieldNamePtr& name) { return name->name == "frame.time_delta_displayed"; });
}

std::optional<index::RowId> lastMatchBefore(const index::Snapshot& snapshot, const Query& query, index::RowId end,
                                            CancelToken& token)
{
    const u32 batch = query.dependsOnEarlierRows() ? end : 1024;
    std::optional<index::RowId> last;
    std::string untested;
    while (!last && end > 0) {
        const index::RowId to = std::exchange(end, end - std::min(end, batch));
        forEachMatch(
            snapshot, query, end, to, token, [&](index::RowReader&, index::RowId id) { last = id; }, &untested);
    }
    return last;
}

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
}

std::optional<Listing::Update> Listing::poll(const index::Snapshot& snapshot, const RowList& shown)
{
    m_cancelled.remove_if([](const auto& job) { return job->isDone(); });
    m_total = snapshot.rowCount;
    const bool idle = !m_job;
    if (idle)
        startWork(snapshot, shown);
    // A small capture or a few new rows take almost no time, so a short wait saves the caller another poll.
    if (!m_job || !m_job->isDone(std::chrono::milliseconds(idle ? 5 : 0)))
        return std::nullopt;
    Result<Update> done = m_job->take();
    m_job.reset();
    Update update =
        done ? std::move(*done) : Update{m_replacing ? RowList() : shown, m_replacing && !shown.empty(), done.error()};
    if (m_replacing || m_whyIncomplete.empty())
        m_whyIncomplete = update.untested;
    // Listing all rows again may use at most a third of the time.
    if (m_replacing)
        m_nextRepeat = Clock::now() + 2 * (Clock::now() - m_started);
    return update;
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
    if (ordered && !repeat && !m_query.dependsOnEarlierRows())
        m_listed.rowCount = std::min(snapshot.rowCount, m_workFrom + batch);
    m_started = Clock::now();
    m_job = std::make_unique<Job<Update>>(
        [listed = m_listed, query = m_query, from = m_workFrom, isNew = m_replacing, shown](CancelToken& token) {
            Update update{shown};
            const Rows found = query.isInCaptureOrder() ? matchesFrom(from, listed, query, token, update.untested)
                                                        : sortedMatches(listed, query, token, update.untested);
            if (isNew)
                update.rows = RowList(found);
            else
                update.rows.append(found);
            update.replaces = isNew && !update.rows.startsWith(shown);
            return update;
        });
}

} // namespace reprowire::session
