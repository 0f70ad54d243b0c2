#include "core/wire/value_text.h"

#include "core/wire/text.h"
#include "core/wire/time_text.h"

#include <arpa/inet.h>

#include <charconv>

namespace reprowire::wire {
namespace {

Nanoseconds timeOf(const Field& field, u64 bits)
{
    const bool ntp = field.type == Type::NtpTime || field.type == Type::NtpDuration;
    return ntp ? fromNtp(bits, isSigned(field.type)) : static_cast<Nanoseconds>(bits);
}

u64 largest(const Field& field)
{
    return UINT64_MAX >> (64 - field.bitCount());
}

Result<u64> parseSigned(const Field& field, std::string_view text)
{
    const bool negative = text.starts_with('-');
    const u64 limit = largest(field) / 2;
    const Result<u64> size = parseUnsigned(text.substr(negative ? 1 : 0), negative ? limit + 1 : limit);
    if (!size)
        return failure("\"{}\" is not a number from -{} to {}", printable(text), limit + 1, limit);
    return negative ? 0 - *size : *size;
}

Result<u64> parseFlag(const Field& field, std::string_view text)
{
    for (const auto& [value, name] : {ValueName{1, "true"}, {1, "set"}, {0, "false"}, {0, "clear"}}) {
        if (equalIgnoringCase(text, name))
            return value;
    }
    return parseUnsigned(text, largest(field));
}

Result<u64> parseTime(const Field& field, std::string_view text)
{
    const bool absolute = field.type == Type::Timestamp || field.type == Type::NtpTime;
    return (absolute ? parseDate(text) : parseDuration(text)).and_then([&](Nanoseconds time) -> Result<u64> {
        if (field.type == Type::Timestamp || field.type == Type::Interval)
            return static_cast<u64>(time);
        if (timeOf(field, toNtp(time)) != time)
            return failure("{} does not fit in 32 bits of seconds", printable(text));
        return toNtp(time);
    });
}

Result<Bytes> parseAddress(std::string_view text, bool ipv6)
{
    Bytes address(ipv6 ? 16 : 4);
    if (inet_pton(ipv6 ? AF_INET6 : AF_INET, std::string(text).c_str(), address.data()) != 1)
        return failure("\"{}\" is not an IPv{} address", printable(text), ipv6 ? 6 : 4);
    return address;
}

Result<u64> parseBits(const Field& field, std::string_view text)
{
    for (const ValueName& named : field.traits.names) {
        if (equalIgnoringCase(text, named.name))
            return named.value;
    }
    switch (field.type) {
    case Type::Signed: return parseSigned(field, text);
    case Type::Flag: return parseFlag(field, text);
    case Type::Ipv4:
        return parseAddress(text, false).map([](const Bytes& bytes) {
            return load<u64, 4>(bytes.data(), ByteOrder::Big);
        });
    case Type::Unsigned:
    case Type::Hex: break;
    default: return parseTime(field, text);
    }
    const Result<u64> number = parseUnsigned(text, largest(field));
    if (!number && !field.traits.names.empty())
        return failure("{}, or a name such as {}", number.error(), field.traits.names.back().name);
    if (number && field.mask && (field.insert(*number) & ~field.mask))
        return failure("{} is not a multiple of {}", *number, u64{1} << (std::countr_zero(field.mask) - field.shift));
    return number;
}

Result<Bytes> parseBytes(const Field& field, std::string_view text)
{
    if (field.type == Type::Ipv6)
        return parseAddress(trimmed(text), true);
    if (!isText(field.type))
        return parseHex(trimmed(text));
    return unescape(text).map([&](const std::string& letters) {
        Bytes bytes(letters.begin(), letters.end());
        if (field.type == Type::CString)
            bytes.push_back(0);
        return bytes;
    });
}

} // namespace

std::string plainText(const Field& field, Value value)
{
    switch (field.type) {
    case Type::Unsigned:
    case Type::Flag: return std::to_string(value.bits);
    case Type::Hex: return fmt::format("0x{:0{}x}", value.bits, (field.bitCount() + 7) / 8 * 2);
    case Type::Signed: return std::to_string(static_cast<i64>(value.bits));
    case Type::Ipv4: return ipv4Text(static_cast<u32>(value.bits));
    case Type::Timestamp:
    case Type::Interval:
    case Type::NtpTime:
    case Type::NtpDuration: return secondsText(timeOf(field, value.bits));
    case Type::Blob: return toHex(value.bytes);
    case Type::Mac: return toHex(value.bytes, ":");
    case Type::Ipv6: return ipv6Text(value.bytes);
    case Type::CString:
        if (!value.bytes.empty() && value.bytes.back() == 0)
            value.bytes = value.bytes.first(value.bytes.size() - 1);
        [[fallthrough]];
    case Type::Text: return printable(asText(value.bytes));
    case Type::Tree: break;
    }
    return std::string(field.name);
}

std::string displayText(const Field& field, Value value)
{
    constexpr std::size_t shownBytes = 24;
    const std::string_view name = field.nameOf(value.bits);
    switch (field.type) {
    case Type::Flag: return value.bits ? "set" : "clear";
    case Type::Timestamp:
    case Type::NtpTime: return name.empty() ? dateText(timeOf(field, value.bits)) : std::string(name);
    case Type::Interval: return plainText(field, value) + " s";
    case Type::NtpDuration: return name.empty() ? editText(field, value) : std::string(name);
    case Type::Blob:
        if (value.bytes.size() > shownBytes)
            return fmt::format("{}… ({})", toHex(value.bytes.first(shownBytes)), counted(value.bytes.size(), "byte"));
        return value.bytes.empty() ? "(empty)" : toHex(value.bytes);
    default: return name.empty() ? plainText(field, value) : fmt::format("{} ({})", name, plainText(field, value));
    }
}

std::string briefText(const Field& field, Value value)
{
    const std::string_view name = field.nameOf(value.bits);
    return name.empty() ? displayText(field, value) : std::string(name);
}

std::string editText(const Field& field, Value value)
{
    if (const std::string_view name = field.nameOf(value.bits); !name.empty() && !holdsBytes(field.type)) {
        if (parseBits(field, name) == value.bits)
            return std::string(name);
    }
    if (field.type == Type::Timestamp || field.type == Type::NtpTime)
        return dateText(timeOf(field, value.bits));
    std::string text = plainText(field, value);
    if (field.type == Type::NtpDuration) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.'))
            text.pop_back();
        text += " s";
    }
    return text;
}

Result<OwnedValue> parseValue(const Field& field, std::string_view text)
{
    if (!holdsBytes(field.type))
        return parseBits(field, trimmed(text)).map([](u64 bits) { return OwnedValue{bits}; });
    return parseBytes(field, text).and_then([&](Bytes bytes) -> Result<OwnedValue> {
        if (field.width && bytes.size() != field.width)
            return failure("{} takes {}, not {}", field.label, counted(field.width, "byte"), bytes.size());
        return OwnedValue{0, std::move(bytes)};
    });
}

Result<u64> parseUnsigned(std::string_view text, u64 maximum)
{
    const bool hex = equalIgnoringCase(text.substr(0, 2), "0x");
    const bool binary = equalIgnoringCase(text.substr(0, 2), "0b");
    const std::string_view digits = text.substr(hex || binary ? 2 : 0);
    const char* end = digits.data() + digits.size();
    u64 number = 0;
    const auto parsed = std::from_chars(digits.data(), end, number, hex ? 16 : binary ? 2 : 10);
    if (parsed.ec != std::errc{} || parsed.ptr != end || number > maximum)
        return failure("\"{}\" is not a number from 0 to {}", printable(text), maximum);
    return number;
}

std::string_view typeName(Type type)
{
    switch (type) {
    case Type::Unsigned:
    case Type::Hex: return "unsigned";
    case Type::Signed: return "signed";
    case Type::Flag: return "flag";
    case Type::Ipv4: return "ipv4";
    case Type::Timestamp:
    case Type::NtpTime: return "time";
    case Type::Interval:
    case Type::NtpDuration: return "duration";
    case Type::Blob: return "bytes";
    case Type::Mac: return "mac";
    case Type::Ipv6: return "ipv6";
    case Type::Text:
    case Type::CString: return "text";
    case Type::Tree: break;
    }
    return "group";
}

} // namespace reprowire::wire
