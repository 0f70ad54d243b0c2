#include "core/analysis/fact.h"

#include "core/wire/text.h"
#include "core/wire/time_text.h"

namespace reprowire::analysis::fact {

Fact text(std::string_view key, std::string_view label, std::string_view value)
{
    return value.empty() ? Fact{key, label} : Fact{key, label, std::string(value), printable(value)};
}

Fact list(std::string_view key, std::string_view label, std::vector<std::string> values)
{
    std::string shown = printable(joined(values, ", "));
    return {key, label, std::move(values), std::move(shown)};
}

Fact number(std::string_view key, std::string_view label, std::optional<i64> value)
{
    return value ? Fact{key, label, *value, std::to_string(*value)} : Fact{key, label};
}

Fact count(std::string_view key, std::string_view label, u64 value)
{
    return {key, label, static_cast<i64>(value), grouped(value)};
}

Fact id(std::string_view key, std::string_view label, std::optional<u16> value)
{
    return value ? Fact{key, label, i64{*value}, fmt::format("0x{:04x}", *value)} : Fact{key, label};
}

Fact duration(std::string_view key, std::string_view label, std::optional<Nanoseconds> value)
{
    if (value == INT64_MAX)
        return {key, label, {}, translated("infinite")};
    return value ? Fact{key, label, static_cast<double>(*value) / second, durationText(*value)} : Fact{key, label};
}

Fact ranges(std::string_view key, std::string_view label, const RangeSet& numbers)
{
    return {key, label, numbers.ranges(),
            numbers.empty() ? translated("none")
                            : fmt::format("{} ({})", grouped(numbers.count()), rangesText(numbers.ranges()))};
}

Fact percentile(std::string_view key, std::string_view label, const Distribution& durations, double share)
{
    if (durations.count() == 0)
        return {key, label};
    return duration(key, label, share < 1 ? durations.percentile(share) : durations.largest());
}

} // namespace reprowire::analysis::fact
