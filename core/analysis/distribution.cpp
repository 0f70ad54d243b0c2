#include "core/analysis/distribution.h"

#include <bit>
#include <cmath>
#include <utility>

namespace reprowire::analysis {

namespace {

/// The index comes from the double's exponent and five bits of its mantissa. Values between 0 and 1 µs share one
/// bucket, and negative values mirror the positive ones.
std::size_t bucketOf(double value)
{
    constexpr double finest = 1000;
    constexpr u64 middle = std::bit_cast<u64>(finest) >> 47;
    const u64 index = std::bit_cast<u64>(std::max(std::abs(value), finest)) >> 47;
    return value < 0 ? 2 * middle - index - 1 : index;
}

} // namespace

void Distribution::flushPending()
{
    addToBuckets(m_pending);
}

[[gnu::flatten]] void Distribution::addToBuckets(std::span<const Nanoseconds> values)
{
    for (const Nanoseconds duration : values) {
        const auto value = static_cast<double>(duration);
        if (m_buckets.empty())
            m_first = value;
        m_largest = std::max(m_largest, duration);
        m_sum += value - m_first;
        m_squares += (value - m_first) * (value - m_first);
        Bucket& bucket = bucketAt(bucketOf(value));
        ++bucket.count;
        bucket.sum += value;
    }
}

Distribution Distribution::flushed() const
{
    Distribution copy = *this;
    copy.addToBuckets(std::span(m_pending).first(m_count % m_pending.size()));
    copy.m_mergedCount += std::exchange(copy.m_count, 0);
    return copy;
}

void Distribution::merge(const Distribution& more)
{
    const Distribution other = more.flushed();
    if (m_buckets.empty())
        m_first = other.m_first;
    for (std::size_t i = 0; i < other.m_buckets.size(); ++i) {
        Bucket& bucket = bucketAt(other.m_lowest + i);
        bucket.count += other.m_buckets[i].count;
        bucket.sum += other.m_buckets[i].sum;
    }
    const double shift = other.m_first - m_first;
    const auto added = static_cast<double>(other.count());
    m_squares += other.m_squares + 2 * shift * other.m_sum + added * shift * shift;
    m_sum += other.m_sum + added * shift;
    m_mergedCount += other.count();
    m_largest = std::max(m_largest, other.m_largest);
}

std::optional<Nanoseconds> Distribution::largest() const
{
    Nanoseconds found = m_largest;
    for (const Nanoseconds value : std::span(m_pending).first(m_count % m_pending.size()))
        found = std::max(found, value);
    return count() > 0 ? std::optional(found) : std::nullopt;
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
    const auto rank = static_cast<u64>(std::max(1.0, std::ceil(share * static_cast<double>(count()))));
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
    const Distribution all = flushed();
    const auto size = static_cast<double>(std::max<u64>(count(), 1));
    return std::llround(std::sqrt(std::max(0.0, all.m_squares / size - all.m_sum / size * all.m_sum / size)));
}

} // namespace reprowire::analysis
