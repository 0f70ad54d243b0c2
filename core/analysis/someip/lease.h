#pragma once

#include "core/analysis/evidence.h"
#include "core/someip/discovery.h"

namespace reprowire::analysis::someip {

/// The periods in which an offer or a subscription was valid.
class Lease {
public:
    /// Returns true if this starts a new period.
    bool renew(Nanoseconds now, u32 ttl)
    {
        const bool fresh = !holdsAt(now);
        if (fresh) {
            m_spans.push_back({now, now});
            m_confirmed.push_back({now, now});
        }
        m_confirmed.back().end = now;
        m_spans.back().end = ttl == someip::untilReboot ? never : now + ttl * second;
        m_ended = false;
        return fresh;
    }
    void end(Nanoseconds now)
    {
        if (holdsAt(now))
            m_spans.back().end = std::max(now, m_spans.back().begin);
        m_ended = true;
    }

    bool hasBegun() const { return !m_spans.empty(); }
    bool isEnded() const { return m_ended; }
    /// `now` must not be before the last renewal.
    bool holdsAt(Nanoseconds now) const { return hasBegun() && !m_ended && now <= m_spans.back().end; }
    /// The time at which the TTL ran out, if it has run out by `now` and the lease was not ended before.
    std::optional<Nanoseconds> expiry(Nanoseconds now) const
    {
        return hasBegun() && !m_ended && !holdsAt(now) ? std::optional(m_spans.back().end) : std::nullopt;
    }
    std::vector<Period> spansUntil(Nanoseconds now) const
    {
        std::vector<Period> spans = m_spans;
        if (hasBegun())
            spans.back().end = std::min(spans.back().end, now);
        return spans;
    }
    /// The end of the last span, or `now` if that is earlier. The lease must have begun.
    Nanoseconds endUntil(Nanoseconds now) const { return std::min(m_spans.back().end, now); }
    std::optional<Nanoseconds> lastRenewalOfSpanAt(Nanoseconds time) const
    {
        const auto span = std::ranges::lower_bound(m_spans, time, {}, &Period::end);
        if (span == m_spans.end() || !span->contains(time))
            return std::nullopt;
        return m_confirmed[static_cast<std::size_t>(span - m_spans.begin())].end;
    }
    /// Each span up to its last renewal. The owner is known to have been alive in these periods.
    const std::vector<Period>& confirmedSpans() const { return m_confirmed; }

private:
    std::vector<Period> m_spans;
    std::vector<Period> m_confirmed;
    bool m_ended = false;
};

} // namespace reprowire::analysis::someip
