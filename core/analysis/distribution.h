#pragma once

#include "core/util/bytes.h"

#include <algorithm>
#include <array>
#include <optional>

namespace reprowire::analysis {

/// Summarizes durations in bounded memory. A percentile is the mean of a bucket that is about 3% wide.
class Distribution {
public:
    /// A negative duration counts as 0. It comes from frames that are stored slightly out of order.
    void add(Nanoseconds duration) { addSigned(std::max<Nanoseconds>(duration, 0)); }
    /// For a difference between two clocks, which may really be negative.
    void addSigned(Nanoseconds duration)
    {
        m_pending[m_count++ % m_pending.size()] = duration;
        if (m_count % m_pending.size() == 0)
            flushPending();
    }
    void merge(const Distribution& more);

    u64 count() const { return m_count + m_mergedCount; }
    std::optional<Nanoseconds> largest() const;
    /// Uses the nearest rank; 0.5 gives the median. An empty distribution has no percentile.
    std::optional<Nanoseconds> percentile(double share) const;
    /// The standard deviation.
    Nanoseconds deviation() const;

private:
    struct Bucket {
        u64 count = 0;
        double sum = 0;
    };

    Bucket& bucketAt(std::size_t index);
    void flushPending();
    void addToBuckets(std::span<const Nanoseconds> values);
    /// A copy that has all of its values in buckets.
    Distribution flushed() const;

    /// The number of values that went through `m_pending`.
    u64 m_count = 0;
    /// Values go into buckets in batches. With many streams a bucket is seldom in the CPU cache, and the processor can
    /// wait for several cache misses at once.
    std::array<Nanoseconds, 8> m_pending{};
    u64 m_mergedCount = 0;
    /// The first element is the bucket with the index `m_lowest`.
    std::vector<Bucket> m_buckets;
    std::size_t m_lowest = 0;
    Nanoseconds m_largest = INT64_MIN;
    /// The sums are of differences from the first value, which keeps them precise.
    double m_first = 0;
    double m_sum = 0;
    double m_squares = 0;
};

} // namespace reprowire::analysis
