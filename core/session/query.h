#pragma once

#include "core/analysis/evidence.h"
#include "core/filter/filter.h"
#include "core/session/columns.h"
#include "core/session/row_list.h"
#include "core/util/job.h"

namespace reprowire::session {

/// The rows to which a selection in the System view or in the findings narrows the table.
struct Scope {
    /// Without a filter, only the evidence rows pass.
    std::optional<filter::Filter> filter = filter::Filter();
    /// These rows are sorted, and pass even if the filter rejects them.
    Rows evidence{};
    /// The selection does not fit in one filter, so all rows pass.
    bool isTooLarge = false;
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

/// Tests rows against a query, on one thread. Its filters get faster with use, so one object should test many rows.
class QueryMatcher {
public:
    /// The query and the token must outlive the object.
    QueryMatcher(const index::Snapshot& snapshot, const Query& query, CancelToken& token);
    QueryMatcher(const QueryMatcher&) = delete;

    /// Calls `visit(reader, row)` for the rows in [from, to) that the query passes, in capture order. If the filter
    /// cannot test a row, its `filter::MatchError` ends the loop. With `firstUntested`, that row is left out instead,
    /// and the text of the first such error is stored there.
    template <class Visit>
    void forEach(index::RowId from, index::RowId to, const Visit& visit, std::string* firstUntested = nullptr)
    {
        startAt(from);
        for (index::RowId id = from; id < to && !m_token.cancelled.load(std::memory_order_relaxed); ++id) {
            try {
                if (passes(id)) {
                    visit(m_reader, id);
                    m_latestMatch = id;
                }
            } catch (const filter::MatchError& error) {
                if (!firstUntested)
                    throw;
                if (firstUntested->empty())
                    *firstUntested = error.what();
            }
        }
        m_next = to;
    }

private:
    void startAt(index::RowId from);

    [[gnu::always_inline]] bool passes(index::RowId id)
    {
        const index::Snapshot& snapshot = m_reader.snapshot();
        const bool isEvidence = m_cited != m_query.scope.evidence.end() && *m_cited == id;
        m_cited += isEvidence ? 1 : 0;
        if (m_query.period && !m_query.period->contains(snapshot.frameOf(id).time))
            return false;
        // Only messages share fields. A group is much smaller than a row, so it is asked first.
        const index::RowGroup group = snapshot.groupOf(id);
        const bool isShown = m_showsOtherFrames || group.shared != index::RowGroup::Shared::Nothing ||
                             snapshot.row(id).protocol != index::Protocol::Other;
        return (isEvidence || (m_query.scope.filter && isShown && m_inScope.matches(m_reader, id, group))) &&
               m_matcher.matches(m_reader, id, group);
    }

    const Query& m_query;
    CancelToken& m_token;
    index::RowReader m_reader;
    filter::Matcher m_matcher;
    filter::Matcher m_inScope;
    const bool m_showsOtherFrames;
    Rows::const_iterator m_cited;
    /// The end of the rows that were tested last.
    index::RowId m_next = 0;
    std::optional<index::RowId> m_latestMatch;
    /// If there is no latest match, the rows before this one may have one.
    index::RowId m_untestedBefore = 0;
};

/// `QueryMatcher::forEach` for one range, with its progress in the token.
template <class Visit>
void forEachMatch(const index::Snapshot& snapshot, const Query& query, index::RowId from, index::RowId to,
                  CancelToken& token, const Visit& visit, std::string* firstUntested = nullptr)
{
    constexpr u32 step = 4096;
    QueryMatcher matcher(snapshot, query, token);
    for (index::RowId id = from; id < to && !token.cancelled; id += step) {
        token.progress = static_cast<double>(id - from) / (to - from);
        matcher.forEach(id, std::min(id + step, to), visit, firstUntested);
    }
}

/// Tests the rows from `from` on, with all cores. `take` gets the rows that pass in pieces, in capture order, on one
/// thread at a time. Returns why a row could not be tested, or an empty text.
std::string findMatches(const index::Snapshot& snapshot, const Query& query, index::RowId from, CancelToken& token,
                        const std::function<void(const Rows&)>& take);

} // namespace reprowire::session
