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

/// Calls `visit(reader, row)` for the rows in [from, to) that the query passes, in capture order. If the filter
/// cannot test a row, its `filter::MatchError` ends the loop. With `firstUntested`, that row is left out instead, and
/// the text of the first such error is stored there.
template <class Visit>
void forEachMatch(const index::Snapshot& snapshot, const Query& query, index::RowId from, index::RowId to,
                  CancelToken& token, const Visit& visit, std::string* firstUntested = nullptr)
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
        const bool shown = query.otherFrames || snapshot.row(id).protocol != index::Protocol::Other;
        try {
            const bool eligible = isEvidence || (scope.filter && shown && inScope.matches(reader, id));
            if (eligible && matcher.matches(reader, id))
                visit(reader, id);
        } catch (const filter::MatchError& error) {
            if (!firstUntested)
                throw;
            if (firstUntested->empty())
                *firstUntested = error.what();
        }
    }
}

/// Keeps the result of a query up to date with a capture that grows, without ever making its caller wait.
class Listing {
public:
    struct Update {
        /// The rows stand for all earlier ones, rather than following them.
        bool replaces = false;
        Rows rows{};
        /// Why the filter could not test one of the rows. Empty if it tested all of them.
        std::string untested{};
    };

    const Query& query() const { return m_query; }
    /// Starts over; also for another capture.
    void setQuery(Query query);
    /// Collects finished work, and starts what is due.
    std::optional<Update> poll(const index::Snapshot& snapshot);
    /// The share that is done, while work is under way.
    std::optional<double> progress() const;
    /// Why rows may be missing from the list. Empty if the filter has tested every row so far.
    const std::string& whyIncomplete() const { return m_whyIncomplete; }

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
    std::string m_whyIncomplete;
    std::optional<Job<Update>> m_job;
};

} // namespace reprowire::session
