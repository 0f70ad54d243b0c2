#pragma once

#include "core/filter/filter.h"
#include "core/session/columns.h"
#include "core/util/job.h"

namespace reprowire::session {

using Rows = std::vector<index::RowId>;

/// What a selection in the System view or among the findings narrows the table to.
struct Scope {
    /// With none, only the evidence passes.
    std::optional<filter::Filter> filter = filter::Filter();
    /// Sorted. These pass in any case.
    Rows evidence{};
};

/// Which rows the table shows, and in what order.
struct Query {
    filter::Filter filter{};
    /// Also frames that complete no RTPS or SOME/IP message.
    bool otherFrames = false;
    Column sortBy{};
    bool descending = false;
    Scope scope{};

    bool isInCaptureOrder() const { return sortBy.kind == Column::Kind::Number && !descending; }
};

/// Calls `visit(reader, row)` for the rows in [from, to) that the query passes, in capture order.
template <class Visit>
void forEachMatch(const index::Snapshot& snapshot, const Query& query, index::RowId from, index::RowId to,
                  CancelToken& token, const Visit& visit)
{
    index::RowReader reader(snapshot);
    filter::Matcher matcher(query.filter);
    const Scope& scope = query.scope;
    const filter::Filter narrowing = scope.filter.value_or(filter::Filter());
    filter::Matcher inScope(narrowing);
    auto cited = std::lower_bound(scope.evidence.begin(), scope.evidence.end(), from);
    for (index::RowId id = from; id < to && !token.cancelled.load(std::memory_order_relaxed); ++id) {
        if (id % 4096 == 0)
            token.progress = static_cast<double>(id - from) / (to - from);
        const bool isEvidence = cited != scope.evidence.end() && *cited == id;
        cited += isEvidence ? 1 : 0;
        const bool eligible =
            isEvidence || (scope.filter && (query.otherFrames || snapshot.row(id).protocol != index::Protocol::Other) &&
                           inScope.matches(reader, id));
        if (eligible && matcher.matches(reader, id))
            visit(reader, id);
    }
}

/// Keeps the result of a query up to date with a capture that grows, without ever making its caller wait.
class Listing {
public:
    struct Update {
        /// The rows stand for all earlier ones, rather than following them.
        bool replaces = false;
        Rows rows{};
    };

    const Query& query() const { return m_query; }
    /// Starts over; also for another capture.
    void setQuery(Query query);
    /// Collects finished work, and starts what is due.
    std::optional<Update> poll(const index::Snapshot& snapshot);
    /// The share that is done, while work is under way.
    std::optional<double> progress() const;

private:
    void startWork(const index::Snapshot& snapshot);

    Query m_query;
    /// The capture as the latest work saw it; its row count is as far as that work goes.
    index::Snapshot m_listed;
    /// Names were learnt after the first rows were tested.
    bool m_outdated = false;
    bool m_replacing = false;
    u32 m_workFrom = 0;
    u32 m_total = 0;
    std::chrono::steady_clock::time_point m_nextRepeat;
    std::chrono::steady_clock::time_point m_started;
    std::optional<Job<Rows>> m_job;
};

} // namespace reprowire::session
