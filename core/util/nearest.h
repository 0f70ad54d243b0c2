#pragma once

#include "core/util/text.h"

#include <algorithm>
#include <functional>

namespace reprowire {

/// The candidate that the user most likely meant, or the end if there is none. The first one wins a tie.
template <class Candidates, class NameOf = std::identity>
auto nearestTo(std::string_view typed, const Candidates& candidates, NameOf nameOf = {})
{
    constexpr std::size_t longest = 200;
    typed = typed.substr(0, longest);
    return std::ranges::min_element(candidates, {}, [&](const auto& candidate) {
        const std::string_view name = std::invoke(nameOf, candidate);
        const std::size_t distance = editDistance(typed, name);
        // A shortened name counts as close, although its edit distance is large.
        return std::pair(name.find(typed) == std::string_view::npos ? distance : 1, distance);
    });
}

} // namespace reprowire
