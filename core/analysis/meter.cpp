#include "core/analysis/meter.h"

namespace reprowire::analysis {

StreamFigures Meter::figures() const
{
    StreamFigures figures{
        .count = m_count, .payloadBytes = m_bytes, .cycle = m_cycle.percentile(0.5), .longestPause = m_cycle.largest()};
    if (m_count > 1 && m_period.length() > 0) {
        const double rate = static_cast<double>(m_count - 1) * second / static_cast<double>(m_period.length());
        figures.rate = rate;
        figures.bandwidth = rate * (static_cast<double>(m_bytes) / static_cast<double>(m_count));
    }
    if (m_cycle.count() > 1)
        figures.jitter = m_cycle.deviation();
    return figures;
}

CallFigures callFiguresOf(const Distribution& responseTime, u64 failed, u64 unanswered)
{
    return {responseTime.count(),
            failed,
            unanswered,
            responseTime.percentile(0.5),
            responseTime.percentile(0.95),
            responseTime.percentile(0.99),
            responseTime.largest()};
}

} // namespace reprowire::analysis
