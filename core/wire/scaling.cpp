#include "core/wire/scaling.h"

#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <charconv>

namespace reprowire::wire {

std::optional<double> physicalOf(const Field& field, u64 bits)
{
    if (!field.traits.scaling || !field.nameOf(bits).empty())
        return std::nullopt;
    const double raw = numberOf(field, bits);
    for (const Scaling::Segment& segment : field.traits.scaling->segments) {
        if (raw < segment.low || raw > segment.high)
            continue;
        // A factor such as 0.1 has no exact binary form, so the last digits of the product are noise.
        double physical = segment.offset + segment.factor * raw;
        const std::string digits = fmt::format("{:.14g}", physical);
        std::from_chars(digits.data(), std::to_address(digits.end()), physical);
        return physical;
    }
    return std::nullopt;
}

std::string withPhysical(std::string raw, const Field& field, u64 bits)
{
    const std::optional<double> physical = physicalOf(field, bits);
    if (!physical)
        return raw;
    const Scaling& scaling = *field.traits.scaling;
    const std::string unit = scaling.unit.empty() ? "" : ' ' + printable(scaling.unit);
    const bool isIdentity = std::ranges::all_of(
        scaling.segments, [](const Scaling::Segment& segment) { return segment.factor == 1 && segment.offset == 0; });
    return isIdentity ? raw + unit : fmt::format("{} ({}{})", raw, *physical, unit);
}

} // namespace reprowire::wire
