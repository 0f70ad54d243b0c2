#pragma once

#include "core/analysis/distribution.h"
#include "core/analysis/range_set.h"

#include <optional>
#include <variant>

namespace reprowire::analysis {

/// One line of an item's properties, and one key of its JSON.
struct Property {
    using Value = std::variant<std::monostate, bool, i64, double, std::string, std::vector<std::string>, Ranges>;

    /// Empty if it is only for people.
    std::string_view key;
    /// Empty if it is only for scripts.
    std::string_view label;
    Value value{};
    /// Printable. A fact with none is not shown.
    std::string text{};
};
using Properties = std::vector<Property>;

namespace property {

/// An empty one is null.
Property text(std::string_view key, std::string_view label, std::string_view value);
Property list(std::string_view key, std::string_view label, std::vector<std::string> values);
Property number(std::string_view key, std::string_view label, std::optional<i64> value);
Property count(std::string_view key, std::string_view label, u64 value);
/// Shown in hex.
Property id(std::string_view key, std::string_view label, std::optional<u16> value);
/// Scripts get seconds.
Property duration(std::string_view key, std::string_view label, std::optional<Nanoseconds> value);
Property ranges(std::string_view key, std::string_view label, const RangeSet& numbers);
Property percentile(std::string_view key, std::string_view label, const Distribution& durations, double share);

} // namespace property

} // namespace reprowire::analysis
