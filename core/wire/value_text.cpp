#include "core/wire/value_text.h"

#include "core/platform/ip_text.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include "core/util/nearest.h"
#include "core/wire/scaling.h"
#include "core/wire/text_coding.h"
#include <QString>
#include <charconv>

namespace reprowire::wire {
namespace {

Nanoseconds timeOf(const Field& field, u64 bits)
{
    const bool ntp = field.type == FieldType::NtpTime || field.type == FieldType::NtpDuration;
    return ntp ? fromNtp(bits, isSigned(field.type)) : static_cast<Nanoseconds>(bits);
}

u64 largest(const Field& field)
{
    return UINT64_MAX >> (64 - field.bitCount());
}

Result<u64> parseSigned(std::string_view text, u64 limit)
{
    const bool negative = text.starts_with('-');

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

constexpr std::size_t exactDecimals = 10;

/// A binary fraction is finer than a nanosecond, so a tenth decimal tells its values apart.
std::string exactTimeText(const Field& field, u64 bits)
{
    const bool absolute = field.type == FieldType::NtpTime;
    const bool inNanoseconds = toNtp(timeOf(field, bits)) == bits;
    if (!inNanoseconds && !absolute && static_cast<i64>(bits) < 0)
        return fmt::format("0x{:016x}", bits);
    const Nanoseconds time = timeOf(field, inNanoseconds ? bits : bits >> 32 << 32);
    std::string text = absolute ? dateText(time) : secondsText(time) + " s";
    const std::size_t point = text.find('.');
    std::string decimals = text.substr(point, exactDecimals);
    if (inNanoseconds)
        decimals.erase(decimals.find_last_not_of(".0") + 1);
    else
        decimals = fmt::format(".{:010}", ((bits & UINT32_MAX) * 9'765'625 + (1 << 21)) >> 22);
    return text.replace(point, exactDecimals, decimals);
}

Result<u64> parseTime(const Field& field, std::string_view text)
{
    if (text.starts_with("0x"))
        return parseUnsigned(text);
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string_view decimals = text.substr(point, text.find_first_not_of(".0123456789", point) - point);
    const std::string_view unit = trimmed(text.substr(point + decimals.size()));
    if (field.wordPair && decimals.size() == exactDecimals + 1 && !text.starts_with('-') &&
        (unit == "s" || unit == "UTC")) {
        const u64 fraction = ((parseUnsigned(decimals.substr(1)).value_or(0) << 22) + 9'765'625 / 2) / 9'765'625;
        return parseTime(field, text.substr(0, point)).map([&](u64 whole) { return whole + fraction; });
    }
    const bool absolute = field.type == FieldType::Timestamp || field.type == FieldType::NtpTime;
    return (absolute ? parseDate(text) : parseDuration(text)).and_then([&](Nanoseconds time) -> Result<u64> {
        if (field.type == FieldType::Timestamp || field.type == FieldType::Interval)
            return static_cast<u64>(time);
        if (timeOf(field, toNtp(time)) != time)
            return failure("{} does not fit in 32 bits of seconds", printable(text));
        return toNtp(time);
    });
}

Result<Bytes> parseAddress(std::string_view text, bool ipv6)
{
    if (const auto address = platform::parseIpv4(text); address && !ipv6)
        return Bytes(address->begin(), address->end());
    if (const auto address = platform::parseIpv6(text); address && ipv6)
        return Bytes(address->begin(), address->end());
    return failure("\"{}\" is not an IPv{} address", printable(text), ipv6 ? 6 : 4);
}

Result<u64> parseFloat(const Field& field, std::string_view text)
{
    const auto parse = [&]<class Bits>(auto number, Bits) -> Result<u64> {
        const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
        if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size())
            return failure("\"{}\" is not a number that {} bits hold", printable(text), field.bitCount());
        return std::bit_cast<Bits>(number);
    };
    return text.starts_with("0x") ? parseUnsigned(text, largest(field))
           : field.width == 4     ? parse(0.0F, u32{})
                                  : parse(0.0, u64{});
}

std::string floatText(const Field& field, u64 bits)
{
    return field.width == 4 ? fmt::format("{}", std::bit_cast<float>(static_cast<u32>(bits)))
                            : fmt::format("{}", std::bit_cast<double>(bits));
}

/// One character, as `printable` writes it.
Result<u64> parseCharacter(const Field& field, std::string_view text)
{
    const QString letters = QString::fromStdString(unescape(text).value_or(""));
    if (letters.size() != 1 || letters[0].unicode() > largest(field))
        return failure("\"{}\" is not one character of {} bits", printable(text), field.bitCount());
    return letters[0].unicode();
}

Result<u64> parseBits(const Field& field, std::string_view text)
{
    for (const ValueName& named : field.traits.names) {
        if (equalIgnoringCase(text, named.name))
            return named.value;
    }
    switch (field.type) {
    case FieldType::Signed: return parseSigned(text, largest(field) / 2);
    case FieldType::Flag: return parseFlag(field, text);
    case FieldType::Float: return parseFloat(field, text);
    case FieldType::Character: return parseCharacter(field, text);
    case FieldType::Ipv4:
        return parseAddress(text, false).map([](const Bytes& bytes) {
            return load<u64, 4>(bytes.data(), ByteOrder::Big);
        });
    case FieldType::Unsigned:
    case FieldType::Hex: break;
    default: return parseTime(field, text);
    }
    const Result<u64> number = parseUnsigned(text, largest(field));
    if (const ValueNames& names = field.traits.names; !number && !names.empty())
        return failure("{}, or a name such as {}", number.error(), nearestTo(text, names, &ValueName::name)->name);
    if (number && field.mask && (field.insert(*number) & ~field.mask))
        return failure("{} is not a multiple of {}", *number, u64{1} << (std::countr_zero(field.mask) - field.shift));
    return number;
}

Result<Bytes> parseBytes(const Field& field, std::string_view text)
{
    if (field.type == FieldType::Ipv6)
        return parseAddress(trimmed(text), true);
    if (!isText(field.type))
        return parseHex(trimmed(text));
    if (field.traits.coding)
        return unescape(text).and_then(
            [&](const std::string& letters) { return field.traits.coding->encode(letters); });
    return unescape(text).map([&](const std::string& letters) {
        Bytes bytes(letters.begin(), letters.end());
        if (field.type == FieldType::CString)
            bytes.push_back(0);
        return bytes;
    });
}

} // namespace

std::string plainText(const Field& field, Value value)
{
    switch (field.type) {
    case FieldType::Unsigned:
    case FieldType::Flag: return std::to_string(value.bits);
    case FieldType::Hex: return fmt::format("0x{:0{}x}", value.bits, (field.bitCount() + 7) / 8 * 2);
    case FieldType::Signed: return std::to_string(static_cast<i64>(value.bits));
    case FieldType::Float: return floatText(field, value.bits);
    case FieldType::Character: return value.bits == ' ' ? "\\x20" : printable(characterText(value.bits));
    case FieldType::Ipv4: return ipv4Text(static_cast<u32>(value.bits));
    case FieldType::Timestamp:
    case FieldType::Interval:
    case FieldType::NtpTime:
    case FieldType::NtpDuration: return secondsText(timeOf(field, value.bits));
    case FieldType::Blob: return toHex(value.bytes);
    case FieldType::Mac: return toHex(value.bytes, ":");
    case FieldType::Ipv6: return ipv6Text(value.bytes);
    case FieldType::CString:
        if (!value.bytes.empty() && value.bytes.back() == 0)
            value.bytes = value.bytes.first(value.bytes.size() - 1);
        [[fallthrough]];
    case FieldType::Text:
        return printable(field.traits.coding ? field.traits.coding->decode(value.bytes) : asText(value.bytes));
    case FieldType::Tree: break;
    }
    return std::string(field.name);
}

std::string displayText(const Field& field, Value value)
{
    constexpr std::size_t shownBytes = 24;
    const std::string_view name = field.nameOf(value.bits);
    switch (field.type) {
    case FieldType::Flag:
        return field.traits.role == Role::Value ? value.bits & 1 ? "true" : "false" : value.bits ? "set" : "clear";
    case FieldType::Timestamp:
    case FieldType::NtpTime: return name.empty() ? dateText(timeOf(field, value.bits)) : std::string(name);
    case FieldType::Interval: return plainText(field, value) + " s";
    case FieldType::NtpDuration:
        return name.empty() ? exactTimeText(field, toNtp(timeOf(field, value.bits))) : std::string(name);
    case FieldType::Blob:
        if (value.bytes.size() > shownBytes)
            return fmt::format("{}… ({})", toHex(value.bytes.first(shownBytes)), counted(value.bytes.size(), "byte"));
        return value.bytes.empty() ? "(empty)" : toHex(value.bytes);
    default:
        return name.empty() ? withPhysical(plainText(field, value), field, value.bits)
                            : fmt::format("{} ({})", printable(name), plainText(field, value));
    }
}

std::string briefText(const Field& field, Value value)
{
    const std::string_view name = field.nameOf(value.bits);
    return name.empty() ? displayText(field, value) : printable(name);
}

std::string editText(const Field& field, Value value)
{
    if (const std::string_view name = field.nameOf(value.bits); !name.empty() && !holdsBytes(field.type)) {
        if (parseBits(field, name) == value.bits)
            return std::string(name);
    }
    if (field.type == FieldType::NtpTime || field.type == FieldType::NtpDuration)
        return exactTimeText(field, value.bits);
    if (field.type == FieldType::Float && parseFloat(field, floatText(field, value.bits)) != value.bits)
        return fmt::format("0x{:x}", value.bits);
    if (field.type == FieldType::Flag && value.bits <= 1)
        return value.bits ? "true" : "false";
    return field.type == FieldType::Timestamp ? dateText(timeOf(field, value.bits)) : plainText(field, value);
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

long double exactNumberOf(const Field& field, u64 bits)
{
    if (field.type == FieldType::Float || field.type == FieldType::Flag)
        return numberOf(field, bits);
    return isSigned(field.type) ? static_cast<long double>(static_cast<i64>(bits)) : static_cast<long double>(bits);
}

double numberOf(const Field& field, u64 bits)
{
    if (field.type != FieldType::Float)
        return isSigned(field.type) ? static_cast<double>(static_cast<i64>(bits))
                                    : static_cast<double>(field.type == FieldType::Flag ? bits & 1 : bits);
    double number = std::bit_cast<double>(bits);
    if (const std::string digits = field.width == 4 ? floatText(field, bits) : ""; !digits.empty())
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

std::string characterText(u64 bits)
{
    return QString(QChar(static_cast<char16_t>(bits))).toStdString();
}

Result<i64> parseInteger(std::string_view text)
{
    return parseSigned(trimmed(text), INT64_MAX).map([](u64 bits) { return static_cast<i64>(bits); });
}

Result<std::vector<u64>> parseNumbers(std::string_view text, std::size_t most, std::optional<u64> last)
{
    const auto parse = [&](std::string_view word) {
        return last && equalIgnoringCase(trimmed(word), "last") ? *last : parseUnsigned(trimmed(word));
    };
    std::vector<u64> numbers;
    for (const std::string_view part : split(text, ',')) {
        const std::size_t dash = part.find('-');
        const Result<u64> first = parse(part.substr(0, dash));
        const Result<u64> end = dash == std::string_view::npos ? first : parse(part.substr(dash + 1));
        if (!first || !end)
            return failure("\"{}\" is not a number or a range, as in 5,7-9", printable(part));
        for (u64 number = *first;; number = *first < *end ? number + 1 : number - 1) {
            numbers.push_back(number);
            if (numbers.size() > most)
                return failure("{} are more than {} numbers", printable(text), grouped(most));
            if (number == *end)
                break;
        }
    }
    return numbers;
}

std::string numbersText(std::span<const u64> numbers)
{
    std::string result;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] - 1 == numbers[last])
            ++last;
        result += fmt::format("{}{}", first ? "," : "", numbers[first]);
        if (last > first)
            result += fmt::format("-{}", numbers[last]);
    }
    return result;
}

std::string_view typeName(FieldType type)
{
    switch (type) {
    case FieldType::Unsigned:
    case FieldType::Hex: return "unsigned";
    case FieldType::Signed: return "signed";
    case FieldType::Flag: return "flag";
    case FieldType::Ipv4: return "ipv4";
    case FieldType::Float: return "float";
    case FieldType::Character: return "character";
    case FieldType::Timestamp:
    case FieldType::NtpTime: return "time";
    case FieldType::Interval:
    case FieldType::NtpDuration: return "duration";
    case FieldType::Blob: return "bytes";
    case FieldType::Mac: return "mac";
    case FieldType::Ipv6: return "ipv6";
    case FieldType::Text:
    case FieldType::CString: return "text";
    case FieldType::Tree: break;
    }
    return "group";
}

} // namespace reprowire::wire
