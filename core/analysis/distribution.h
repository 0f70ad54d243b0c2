#pragma once

#include "core/util/bytes.h"

namespace reprowire::analysis {

/// Sums up durations in bounded memory. A percentile is the mean of a bucket that is about 3% wide.
class Distribution {
public:
    void add(Nanoseconds duration);
    void merge(const Distribution& more);

    u64 count() const { return m_count; }
    Nanoseconds largest() const { return m_largest; }
    /// By nearest rank; 0.5 gives the median.
    Nanoseconds percentile(double share) const;
    /// The standard deviation.
    Nanoseconds deviation() const;

private:
    struct Bucket {
        u64 count = 0;
        double sum = 0;
    };

    Bucket& bucketAt(std::size_t index);
    void sortInWaiting();
    /// With all of its values in buckets.
    Distribution settled() const;

    /// From the bucket `m_lowest` on.
    std::vector<Bucket> m_buckets;
    std::size_t m_lowest = 0;
    /// With many streams a bucket is seldom in the cache, and several such reads at once cost as much as one.
    std::array<double, 8> m_waiting{};
    u8 m_waitingCount = 0;
    u64 m_count = 0;
    Nanoseconds m_largest = 0;
    /// Differences from the first value keep the sums exact enough.
    double m_first = 0;
    double m_sum = 0;
    double m_squares = 0;
};

} // namespace reprowire::analysis
