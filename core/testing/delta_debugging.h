#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <vector>

namespace reprowire::testing {

using Indices = std::vector<std::size_t>;

/// Delta debugging. Of the parts from 0 to `count` - 1, it returns a set that `suffices`, and that does not suffice
/// without any one of its parts. All parts together must suffice. No set is tried twice.
inline Indices minimalSubset(std::size_t count, const std::function<bool(const Indices&)>& suffices)
{
    Indices kept(count);
    std::iota(kept.begin(), kept.end(), std::size_t{0});
    std::set<Indices> tooSmall;
    for (std::size_t chunk = count; chunk > 0 && !kept.empty();) {
        const std::size_t sizeBefore = kept.size();
        for (std::size_t start = 0; start < kept.size();) {
            Indices rest = kept;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(start),
                       rest.begin() + static_cast<std::ptrdiff_t>(std::min(start + chunk, rest.size())));
            if (!tooSmall.contains(rest) && suffices(rest)) {
                kept = std::move(rest);
            } else {
                tooSmall.insert(std::move(rest));
                start += chunk;
            }
        }
        // A part may have been needed only because of a later one that is now gone.
        if (chunk > 1 || kept.size() == sizeBefore)
            chunk = chunk == 1 ? 0 : (std::min(chunk, std::max<std::size_t>(kept.size(), 2)) + 1) / 2;
    }
    return kept;
}

} // namespace reprowire::testing
