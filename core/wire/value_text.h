#pragma once

#include "core/util/result.h"
#include "core/wire/field.h"
#include <optional>

namespace reprowire::wire {

/// The exact value without its name, as `tshark -T fields` prints it. `parseValue` reads it back.
std::string plainText(const Field& field, Value value);
/// The value for people to read, with its name, unit or date. Long byte strings are shortened.
std::string displayText(const Field& field, Value value);
/// The name of the value if it has one, and otherwise `displayText`.
std::string briefText(const Field& field, Value value);
/// The shortest readable form that `parseValue` reads back. It is exact, except for a string that lacks its NUL.
std::string editText(const Field& field, Value value);

/// Reads what a user typed for the field, and checks that it fits.
Result<OwnedValue> parseValue(const Field& field, std::string_view text);
/// Reads a decimal, `0x` hex or `0b` binary number.
Result<u64> parseUnsigned(std::string_view text, u64 maximum = UINT64_MAX);

/// A float of 32 bits gives the double with the same shortest digits, so that 21.3 equals 21.3.
double numberOf(const Field& field, u64 bits);
/// Unlike a double, the result holds every 64-bit integer exactly.
long double exactNumberOf(const Field& field, u64 bits);
/// The character with that code, in UTF-8.
std::string characterText(u64 bits);
Result<i64> parseInteger(std::string_view text);
/// Reads "5,7-9" as 5, 7, 8, 9. A range may count down. If `last` is given, the word "last" means that number.
Result<std::vector<u64>> parseNumbers(std::string_view text, std::size_t most, std::optional<u64> last = {});
/// Writes 5, 7, 8, 9 as "5,7-9".
std::string numbersText(std::span<const u64> numbers);

std::string_view typeName(FieldType type);

} // namespace reprowire::wire
