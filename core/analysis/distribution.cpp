#include "core/analysis/distribution.h"

#include <bit>
#include <cmath>
#include <utility>

namespace reprowire::analysis {

void Distribution::add(Nanoseconds duration)
{
    duration = std::max<Nanoseconds>(duration, 0);
    const auto value = static_cast<double>(duration);

    if (m_count++ == 0)
        m_first = value;
    m_pending[m_pendingCount++] = value;
    if (m_pendingCount == m_pending.size())
        flushPending();
    m_largest = std::max(m_largest, duration);
    m_sum += value - m_first;
    m_squares += (value - m_first) * (value - m_first);
}

void Distribution::flushPending()
{
    for (const double value : std::span(m_pending).first(m_pendingCount)) {
        // The index is the double's exponent and five bits of its mantissa. Values below 1 µs share one bucket.
        Bucket& bucket = bucketAt(std::bit_cast<u64>(std::max(value, 1000.0)) >> 47);
        ++bucket.count;
        bucket.sum += value;
    }
    m_pendingCount = 0;
}

Distribution Distribution::flushed() const
{
    Distribution copy = *this;
    copy.flushPending();
    return copy;
}

void Distribution::merge(const Distribution& more)
{
    const Distribution other = more.flushed();
    for (std::size_t i = 0; i < other.m_buckets.size(); ++i) {
        Bucket& bucket = bucketAt(other.m_lowest + i);
        bucket.count += other.m_buckets[i].count;
        bucket.sum += other.m_buckets[i].sum;
    }
    if (m_count == 0)
        m_first = other.m_first;
    const double shift = other.m_first - m_first;
    const auto added = static_cast<double>(other.m_count);
    m_squares += other.m_squares + 2 * shift * other.m_sum + added * shift * shift;
    m_sum += other.m_sum + added * shift;
    m_count += other.m_count;
    m_largest = std::max(m_largest, other.m_largest);
}

Distribution::Bucket& Distribution::bucketAt(std::size_t index)
{
    if (m_buckets.empty())
        m_lowest = index;
    if (index < m_lowest) {
        m_buckets.insert(m_buckets.begin(), m_lowest - index, {});
        m_lowest = index;
    }
    if (index - m_lowest >= m_buckets.size())
        m_buckets.resize(index - m_lowest + 1);
    return m_buckets[index - m_lowest];
}

std::optional<Nanoseconds> Distribution::percentile(double share) const
{
    const auto rank = static_cast<u64>(std::max(1.0, std::ceil(share * static_cast<double>(m_count))));
    u64 passed = 0;
    const Distribution all = flushed();
    for (const Bucket& bucket : all.m_buckets) {
        passed += bucket.count;
        if (passed >= rank)
            return std::llround(bucket.sum / static_cast<double>(bucket.count));
    }
    return std::nullopt;
}

Nanoseconds Distribution::deviation() const
{
    const auto count = static_cast<double>(std::max<u64>(m_count, 1));
    return std::llround(std::sqrt(std::max(0.0, m_squares / count - m_sum / count * m_sum / count)));
}

} // namespace reprowire::analysis
