#pragma once

#include <optional>
#include <vector>

namespace reprowire::compare {

/// A measured figure, with the range in which another run of the same software would probably give it.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    /// The ranges do not touch, and the larger value exceeds the smaller by that share and by that amount.
    bool differsFrom(const Estimate& other, double share, double amount) const;
};

/// Describes the intervals, the sizes or the response times of a stream.
struct Series {
    /// `values` are in order of time.
    static Series of(std::vector<double> values);

    bool isConstant() const { return median.low == median.high && mean.low == mean.high; }

    std::size_t count = 0;
    Estimate median{};
    Estimate mean{};
    /// Half of the values lie close to the median, and the mean does too.
    bool isRegular = false;
};

/// How often something happened, such as a loss among the samples. A burst is one occasion.
struct Frequency {
    double share() const { return total == 0 ? 0 : count / total; }
    /// Whether the difference is more than chance would give.
    bool differsFrom(const Frequency& other) const;

    double count = 0;
    double occasions = 0;
    double total = 0;
};

} // namespace reprowire::compare
