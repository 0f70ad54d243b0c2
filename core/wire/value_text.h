#pragma once

#include "core/wire/field.h"
#include "core/wire/result.h"

namespace reprowire::wire {

/// Exact and without names, as `tshark -T fields` prints it. `parseValue` reads it back.
std::string plainText(const Field& field, Value value);
/// For people: names, units and dates, with long bytes cut short.
std::string displayText(const Field& field, Value value);
/// The name of the value if it has one, and otherwise `displayText`.
std::string briefText(const Field& field, Value value);
/// The shortest readable form that `parseValue` reads back.
std::string editText(const Field& field, Value value);

struct OwnedValue {
    u64 bits = 0;
    Bytes bytes{};

    Value view() const { return {bits, bytes}; }
};

/// Reads what a user typed for the field, and checks that it fits.
Result<OwnedValue> parseValue(const Field& field, std::string_view text);
/// Decimal, `0x` hex or `0b` binary.
Result<u64> parseUnsigned(std::string_view text, u64 maximum = UINT64_MAX);

std::string_view typeName(Type type);

} // namespace reprowire::wire
