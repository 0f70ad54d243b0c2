#pragma once

#include "core/session/query.h"

#include <list>

namespace reprowire::session {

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
        /// Why the rows are not in the order of the query. Empty if they are.
        std::string unsorted{};
    };

    const Query& query() const { return m_query; }
    /// Starts a new list. Call this also when the capture is replaced.
    void setQuery(Query query);
    /// Returns the rows that are found so far, and starts the next job if one is due. `shown` must be the rows of the
    /// latest update. After `setQuery` it may be any list.
    std::optional<Update> poll(const index::Snapshot& snapshot, const RowList& shown);
    /// The progress from 0 to 1, or nothing if the list is up to date.
    std::optional<double> progress() const;
    /// Why rows may be missing from the list. Empty if the filter has tested every row so far.
    const std::string& whyIncomplete() const { return m_whyIncomplete; }
    const std::string& whyUnsorted() const { return m_whyUnsorted; }

private:
    class FoundRows;

    std::optional<Update> rowsSoFar(const RowList& shown);
    void startWork(const index::Snapshot& snapshot, const RowList& shown);

    Query m_query;
    /// The snapshot of the latest job. Its row count is where that job ends.
    index::Snapshot m_listed;
    /// Names were learnt after some rows had been tested, so those rows must be tested again.
    bool m_outdated = false;
    bool m_replacing = false;
    /// The rows that are shown are a start of those that the job will give.
    bool m_showsNewRows = false;
    u32 m_workFrom = 0;
    u32 m_total = 0;
    std::chrono::steady_clock::time_point m_nextRepeat;
    std::chrono::steady_clock::time_point m_started;
    std::string m_whyIncomplete;
    std::string m_whyUnsorted;
    /// Null unless the rows of the running job are shown as they are found.
    std::shared_ptr<const FoundRows> m_found;
    std::unique_ptr<Job<Update>> m_job;
    /// A job with many rows takes a while to end, and destroying it would wait for that.
    std::list<std::unique_ptr<Job<Update>>> m_cancelled;
};

} // namespace reprowire::session
