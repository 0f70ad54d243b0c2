#pragma once

#include "core/util/bytes.h"

#include <array>
#include <optional>

namespace reprowire::analysis {

/// Summarizes durations in bounded memory. A percentile is the mean of a bucket that is about 3% wide.
class Distribution {
public:
    void add(Nanoseconds duration);
    void merge(const Distribution& more);

    u64 count() const { return m_count; }
    std::optional<Nanoseconds> largest() const { return m_count > 0 ? std::optional(m_largest) : std::nullopt; }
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
    /// A copy that has all of its values in buckets.
    Distribution flushed() const;

    /// The first element is the bucket with the index `m_lowest`.
    std::vector<Bucket> m_buckets;
    std::size_t m_lowest = 0;
    /// Values go into buckets in batches. With many streams a bucket is seldom in the CPU cache, and the processor can
    /// wait for several cache misses at once.
    std::array<double, 8> m_pending{};
    u8 m_pendingCount = 0;
    u64 m_count = 0;
    Nanoseconds m_largest = 0;
    /// The sums are of differences from the first value, which keeps them precise.
    double m_first = 0;
    double m_sum = 0;
    double m_squares = 0;
};

} // namespace reprowire::analysis
