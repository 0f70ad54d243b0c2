#pragma once

#include "core/util/result.h"
#include "core/wire/field.h"
#include <optional>

namespace reprowire::wire {

/// Exact and without names, as `tshark -T fields` prints it. `parseValue` reads it back.
std::string plainText(const Field& field, Value value);
/// For people: names, units and dates, with long bytes cut short.
std::string displayText(const Field& field, Value value);
/// The name of the value if it has one, and otherwise `displayText`.
std::string briefText(const Field& field, Value value);
/// The shortest readable form that `parseValue` reads back. It is exact, but for a string that lacks its NUL.
std::string editText(const Field& field, Value value);

/// Reads what a user typed for the field, and checks that it fits.
Result<OwnedValue> parseValue(const Field& field, std::string_view text);
/// Decimal, `0x` hex or `0b` binary.
Result<u64> parseUnsigned(std::string_view text, u64 maximum = UINT64_MAX);

/// A float of 32 bits gives the double with the same shortest digits, so that 21.3 equals 21.3.
double numberOf(const Field& field, u64 bits);
/// In UTF-8.
std::string characterText(u64 bits);
Result<i64> parseInteger(std::string_view text);
/// Reads "5,7-9" as 5, 7, 8, 9. A range may fall, and with `last` the word "last" stands for it.
Result<std::vector<u64>> parseNumbers(std::string_view text, std::size_t most, std::optional<u64> last = {});
/// The reverse, with rising runs as ranges.
std::string numbersText(std::span<const u64> numbers);

std::string_view typeName(Type type);

} // namespace reprowire::wire
