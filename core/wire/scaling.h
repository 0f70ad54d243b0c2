#pragma once

#include "core/wire/field.h"

#include <limits>
#include <optional>

namespace reprowire::wire {

/// How a raw value becomes a physical one, as a COMPU-METHOD gives it.
struct Scaling {
    /// For raw values from `low` to `high`, the physical value is `offset + factor * raw`.
    struct Segment {
        double factor = 1;
        double offset = 0;
        double low = -std::numeric_limits<double>::infinity();
        double high = std::numeric_limits<double>::infinity();

        bool operator==(const Segment&) const = default;
    };

    std::vector<Segment> segments{};
    std::string unit{};

    bool operator==(const Scaling&) const = default;
};

/// Returns nothing if the field has no scaling, or if the value has a name or lies in no segment.
std::optional<double> physicalOf(const Field& field, u64 bits);
/// "425 (42.5 km/h)", or "425 km/h" if the factor is 1. Without a physical value, this is `raw` alone.
std::string withPhysical(std::string raw, const Field& field, u64 bits);

} // namespace reprowire::wire
