#include "core/session/query.h"

#include <QThread>

#include <map>

namespace reprowire::session {
namespace {

/// Hands out the rows of a range in blocks, and passes the results on in the order of the blocks.
class BlockQueue {
public:
    static constexpr u32 blockSize = 1 << 15;

    BlockQueue(index::RowId from, index::RowId to, CancelToken& token, const std::function<void(const Rows&)>& take)
        : m_from(from), m_to(to), m_token(token), m_take(take), m_next(from), m_delivered(from)
    {
    }

    /// Any number of threads may call this.
    void work(const index::Snapshot& snapshot, const Query& query)
    {
        QueryMatcher matcher(snapshot, query, m_token);
        for (index::RowId first = m_next.fetch_add(blockSize); first < m_to && !m_token.cancelled;
             first = m_next.fetch_add(blockSize)) {
            Block block;
            block.rows.reserve(std::min(blockSize, m_to - first));
            matcher.forEach(
                first, std::min(first + blockSize, m_to),
                [&](index::RowReader&, index::RowId id) { block.rows.push_back(id); }, &block.untested);
            deliver(first, std::move(block));
        }
    }

    /// Hands out no more blocks.
    void stop() { m_next = m_to; }
    const std::string& untested() const { return m_untested; }

private:
    struct Block {
        Rows rows{};
        std::string untested{};
    };

    void deliver(index::RowId first, Block block)
    {
        const std::lock_guard lock(m_mutex);
        m_finished.emplace(first, std::move(block));
        while (const auto next = m_finished.extract(m_delivered)) {
            if (m_untested.empty())
                m_untested = next.mapped().untested;
            m_take(next.mapped().rows);
            m_delivered += blockSize;
            m_token.progress = static_cast<double>(std::min(m_delivered, m_to) - m_from) / (m_to - m_from);
        }
    }

    const index::RowId m_from;
    const index::RowId m_to;
    CancelToken& m_token;
    const std::function<void(const Rows&)>& m_take;
    std::atomic<index::RowId> m_next;
    std::mutex m_mutex;
    index::RowId m_delivered;
    std::map<index::RowId, Block> m_finished;
    std::string m_untested;
};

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

QueryMatcher::QueryMatcher(const index::Snapshot& snapshot, const Query& query, CancelToken& token)
    : m_query(query),
      m_token(token),
      m_reader(snapshot),
      m_matcher(query.filter),
      m_inScope(query.scope.filter.value_or(filter::Filter())),
      m_showsOtherFrames(query.otherFrames || query.filter.namesOtherFrames())
{
    m_reader.displayedBefore = [this](index::RowId /*id*/) {
        if (!m_latestMatch && m_untestedBefore > 0)
            m_latestMatch = lastMatchBefore(m_reader.snapshot(), m_query, std::exchange(m_untestedBefore, 0), m_token);
        return m_latestMatch;
    };
}

void QueryMatcher::startAt(index::RowId from)
{
    m_cited = std::ranges::lower_bound(m_query.scope.evidence, from);
    if (from != m_next) {
        m_latestMatch.reset();
        m_untestedBefore = from;
    }
}

std::string findMatches(const index::Snapshot& snapshot, const Query& query, index::RowId from, CancelToken& token,
                        const std::function<void(const Rows&)>& take)
{
    BlockQueue queue(from, snapshot.rowCount, token, take);
    const auto work = [&] {
        try {
            queue.work(snapshot, query);
        } catch (...) {
            queue.stop();
            throw;
        }
    };
    const u32 fullBlocks = query.dependsOnEarlierRows() ? 0 : (snapshot.rowCount - from) / BlockQueue::blockSize;
    const u32 threads = std::min(fullBlocks, static_cast<u32>(QThread::idealThreadCount()));
    std::vector<std::future<void>> helpers;
    // A helper whose thread cannot be started runs in `get`, and then finds no work.
    while (helpers.size() + 1 < threads)
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
    work();
    for (std::future<void>& helper : helpers)
        helper.get();
    return queue.untested();
}

} // namespace reprowire::session
