#include "core/compare/estimate.h"

#include "core/util/quantile.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace reprowire::compare {

namespace {

/// A range reaches this many standard errors to each side.
constexpr double reach = 4;

double meanOf(std::span<const double> values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void widen(Estimate& estimate, double value)
{
    estimate.low = std::min(estimate.low, value);
    estimate.high = std::max(estimate.high, value);
}

} // namespace

bool Estimate::differsFrom(const Estimate& other, double share, double amount) const
{
    const double difference = std::abs(value - other.value);
    return (low > other.high || high < other.low) && difference > amount &&
           difference > share * std::min(value, other.value);
}

Series Series::of(std::vector<double> values)
{
    Series series{values.size()};
    if (values.empty())
        return series;
    if (std::ranges::count(values, values.front()) == std::ssize(values)) {
        series.median = series.mean = {values.front(), values.front(), values.front()};
        series.isRegular = true;
        return series;
    }
    const double root = std::sqrt(static_cast<double>(values.size()));
    const double mean = meanOf(values);
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    const double meanError = std::sqrt(squares / static_cast<double>(values.size() - 1)) / root;
    series.mean = {mean, mean - reach * meanError, mean + reach * meanError};

    // The values of a stream are not independent: load comes and goes. So the range also covers each quarter.
    constexpr std::size_t parts = 4;
    constexpr std::size_t fewestInPart = 5;
    std::vector<double> medians;
    for (std::size_t i = 0; i < parts && values.size() >= parts * fewestInPart; ++i) {
        const std::span part = std::span(values).subspan(values.size() * i / parts, values.size() / parts);
        widen(series.mean, meanOf(part));
        medians.push_back(quantileOf(part, 0.5));
    }
    const double median = quantileOf(values, 0.5);
    const double spread = quantileOf(values, 0.75) - quantileOf(values, 0.25);
    // For a normal distribution, the standard error of the median is 0.93 of the spread over the root of the count.
    const double medianError = 0.93 * spread / root;
    series.median = {median, median - reach * medianError, median + reach * medianError};
    for (const double ofPart : medians)
        widen(series.median, ofPart);
    series.isRegular = spread < median / 4 && std::abs(mean - median) < median / 2;
    return series;
}

bool Frequency::differsFrom(const Frequency& other) const
{
    if (total == 0 || other.total == 0)
        return false;
    // If one run has none, it must have been long enough to show some at the other run's frequency.
    if (count == 0 || other.count == 0)
        return std::max(share() * other.total, other.share() * total) >= 2;
    const double pooled = (occasions + other.occasions) / (total + other.total);
    const double error = std::sqrt(pooled * (1 / total + 1 / other.total));
    const double burst = (count + other.count) / (occasions + other.occasions);
    return std::abs(share() - other.share()) > 3 * error * burst &&
           std::max(share(), other.share()) > 1.5 * std::min(share(), other.share());
}

} // namespace reprowire::compare
