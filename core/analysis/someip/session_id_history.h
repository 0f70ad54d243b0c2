#pragma once

#include "core/analysis/evidence.h"
#include "core/index/prefetch.h"
#include "core/util/range_set.h"

#include <map>

namespace reprowire::analysis::someip {

/// Session ids run from 1 to this, and then from 1 again.
constexpr i64 sessionCount = 0xFFFF;

/// Remembers which event of a host last used each session id, because a sender may have one counter for all events.
class SessionIdHistory {
public:
    /// Events that are sent through different sockets can be out of order by this much.
    static constexpr Nanoseconds slack = second;

    void add(u16 session, u32 event, Nanoseconds time)
    {
        std::unique_ptr<Page>& page = m_pages[session / pageSize];
        if (!page)
            page = std::make_unique<Page>();
        Use& use = (*page)[session % pageSize];
        index::prefetchLater(use);
        const Use earlier = std::exchange(use, {time, event});
        if (earlier.event != 0 && earlier.event != event && time - earlier.time < 2 * slack)
            noteSeparateCounters(earlier.event, event);
    }

    /// True if this event and another have used the same id at about the same time, which needs separate counters.
    bool hasOwnCounter(u32 event) const { return event < m_hasOwnCounter.size() && m_hasOwnCounter[event]; }

    /// Looks at the `count` ids after `session`, and returns the ids that no other event used in the period.
    RangeSet unused(u16 session, i64 count, u32 event, Period period) const
    {
        RangeSet ids;
        for (i64 step = 0; step < count; ++step) {
            const auto id = static_cast<std::size_t>((session + step) % sessionCount + 1);
            const Page* page = m_pages[id / pageSize].get();
            const Use use = page ? (*page)[id % pageSize] : Use();
            if (use.event == 0 || use.event == event || use.time < period.begin - slack)
                ids.add(static_cast<i64>(id));
        }
        return ids;
    }

private:
    struct Use {
        Nanoseconds time = 0;
        u32 event = 0;
    };
    static constexpr std::size_t pageSize = 256;
    using Page = std::array<Use, pageSize>;

    void noteSeparateCounters(u32 event, u32 other)
    {
        if (const u32 highest = std::max(event, other); highest >= m_hasOwnCounter.size())
            m_hasOwnCounter.resize(highest + 1);
        m_hasOwnCounter[event] = m_hasOwnCounter[other] = true;
    }

    std::array<std::unique_ptr<Page>, (sessionCount + 1) / pageSize> m_pages;
    std::vector<bool> m_hasOwnCounter;
};

} // namespace reprowire::analysis::someip
