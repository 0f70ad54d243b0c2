#include "core/analysis/property.h"

#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::property {

Property text(std::string_view key, std::string_view label, std::string_view value)
{
    return value.empty() ? Property{key, label} : Property{key, label, std::string(value), printable(value)};
}

Property list(std::string_view key, std::string_view label, std::vector<std::string> values)
{
    std::string shown = printable(joined(values, ", "));
    return {key, label, std::move(values), std::move(shown)};
}

Property number(std::string_view key, std::string_view label, std::optional<i64> value)
{
    return value ? Property{key, label, *value, std::to_string(*value)} : Property{key, label};
}

Property count(std::string_view key, std::string_view label, u64 value)
{
    return {key, label, static_cast<i64>(value), grouped(value)};
}

Property id(std::string_view key, std::string_view label, std::optional<u16> value)
{
    return value ? Property{key, label, i64{*value}, fmt::format("0x{:04x}", *value)} : Property{key, label};
}

Property duration(std::string_view key, std::string_view label, std::optional<Nanoseconds> value)
{
    if (value == INT64_MAX)
        return {key, label, {}, translated("infinite")};
    return value ? Property{key, label, static_cast<double>(*value) / second, durationText(*value)}
                 : Property{key, label};
}

Property ranges(std::string_view key, std::string_view label, const RangeSet& numbers)
{
    return {key, label, numbers.ranges(),
            numbers.empty() ? translated("none")
                            : fmt::format("{} ({})", grouped(numbers.count()), rangesText(numbers.ranges()))};
}

Property percentile(std::string_view key, std::string_view label, const Distribution& durations, double share)
{
    if (durations.count() == 0)
        return {key, label};
    return duration(key, label, share < 1 ? durations.percentile(share) : durations.largest());
}

} // namespace reprowire::analysis::property
