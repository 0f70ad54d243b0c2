#pragma once

#include <algorithm>
#include <cmath>

namespace reprowire {

/// The value below which that share of the values lies. It reorders the values, of which there must be at least one.
template <class Values>
auto quantileOf(Values&& values, double share)
{
    const auto position = values.begin() + std::llround(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), position, values.end());
    return *position;
}

} // namespace reprowire
