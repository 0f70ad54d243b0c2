#pragma once

#include "core/analysis/evidence.h"
#include "core/filter/filter.h"
#include "core/session/columns.h"
#include "core/session/row_list.h"
#include "core/util/job.h"

#include <list>

namespace reprowire::session {

/// The rows to which a selection in the System view or in the findings narrows the table.
struct Scope {
    /// Without a filter, only the evidence rows pass.
    std::optional<filter::Filter> filter = filter::Filter();
    /// These rows are sorted, and pass even if the filter rejects them.
    Rows evidence{};
};

/// Which rows the table shows, and in what order.
struct Query {
    filter::Filter filter{};
    /// Whether to include frames that complete no RTPS or SOME/IP message.
    bool otherFrames = false;
    TableColumn sortBy{};
    bool descending = false;
    Scope scope{};
    /// If it is set, only the rows of this period pass.
    std::optional<analysis::Period> period{};

    bool isInCaptureOrder() const { return sortBy.kind == TableColumn::Kind::Number && !descending; }
    /// Whether a row passes depends on the rows that passed before it, so the rows are best tested in one run.
    bool dependsOnEarlierRows() const;
};

/// The last row before `end` that the query passes.
std::optional<index::RowId> lastMatchBefore(const index::Snapshot& snapshot, const Query& query, index::RowId end,
                                            CancelToken& token);

/// Calls `visit(reader, row)` for the rows in [from, to) that the query passes, in capture order. If the filter
/// cannot test a row, its `filter::MatchError` ends the loop. With `firstUntested`, that row is left out instead, and
/// the text of the first such error is stored there.
template <class Visit>
void forEachMatch(const index::Snapshot& snapshot, const Query& query, index::RowId from, index::RowId to,
                  CancelToken& token, const Visit& visit, std::string* firstUntested = nullptr)
{
    index::RowReader reader(snapshot);
    std::optional<index::RowId> latestMatch;
    bool hasLookedBack = from == 0;
    reader.displayedBefore = [&](index::RowId /*id*/) {
        if (!latestMatch && !std::exchange(hasLookedBack, true))
            latestMatch = lastMatchBefore(snapshot, query, from, token);
        return latestMatch;
    };
    filter::Matcher matcher(query.filter);
    const Scope& scope = query.scope;
    const filter::Filter narrowing = scope.filter.value_or(filter::Filter());
    filter::Matcher inScope(narrowing);
    const bool otherFrames = query.otherFrames || query.filter.namesOtherFrames();
    auto cited = std::lower_bound(scope.evidence.begin(), scope.evidence.end(), from);
    for (index::RowId id = from; id < to && !token.cancelled.load(std::memory_order_relaxed); ++id) {
        if (id % 4096 == 0)
            token.progress = static_cast<double>(id - from) / (to - from);
        const bool isEvidence = cited != scope.evidence.end() && *cited == id;
        cited += isEvidence ? 1 : 0;
        if (query.period && !query.period->contains(snapshot.frameOf(id).time))
            continue;
        const bool shown = otherFrames || snapshot.row(id).protocol != index::Protocol::Other;
        try {
            const bool eligible = isEvidence || (scope.filter && shown && inScope.matches(reader, id));
            if (eligible && matcher.matches(reader, id)) {
                visit(reader, id);
                latestMatch = id;
            }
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
        /// All rows of the list so far.
        RowList rows{};
        /// False if the rows start with those that were shown before.
        bool replaces = false;
        /// Why rows are missing: the filter could not test one, or the job has failed. Empty if all rows were tested.
        std::string untested{};
    };

    const Query& query() const { return m_query; }
    /// Starts a new list. Call this also when the capture is replaced.
    void setQuery(Query query);
    /// Returns the rows of a finished job, and starts the next job if one is due. `shown` must be the rows of the
    /// latest update. After `setQuery` it may be any list.
    std::optional<Update> poll(const index::Snapshot& snapshot, const RowList& shown);
    /// The progress from 0 to 1, or nothing if the list is up to date.
    std::optional<double> progress() const;
    /// Why rows may be missing from the list. Empty if the filter has tested every row so far.
    const std::string& whyIncomplete() const { return m_whyIncomplete; }

private:
    void startWork(const index::Snapshot& snapshot, const RowList& shown);

    Query m_query;
    /// The snapshot of the latest job. Its row count is where that job ends.
    index::Snapshot m_listed;
    /// Names were learnt after some rows had been tested, so those rows must be tested again.
    bool m_outdated = false;
    bool m_replacing = false;
    u32 m_workFrom = 0;
    u32 m_total = 0;
    std::chrono::steady_clock::time_point m_nextRepeat;
    std::chrono::steady_clock::time_point m_started;
    std::string m_whyIncomplete;
    std::unique_ptr<Job<Update>> m_job;
    /// A job with many rows takes a while to end, and destroying it would wait for that.
    std::list<std::unique_ptr<Job<Update>>> m_cancelled;
};

} // namespace reprowire::session
