#include "core/wire/long_double.h"

#include "core/util/text.h"

#include <charconv>
#include <cmath>

namespace reprowire::wire {

namespace {

constexpr int bias = 16383;
constexpr int special = 0x7FFF;
constexpr u64 integerBit = u64{1} << 63;

/// The position of the sign and the exponent in little-endian bytes. The highest bits of the fraction lie just before
/// it.
std::size_t topOf(const LongDouble& layout)
{
    return layout.x87 ? 8 : 14;
}

} // namespace

long double LongDouble::decode(std::array<u8, 16> bytes) const
{
    if (order == ByteOrder::Big)
        std::reverse(bytes.begin(), bytes.end());
    const u16 top = load<u16>(&bytes[topOf(*this)], ByteOrder::Little);
    const int exponent = top & special;
    const u64 stored = load<u64>(&bytes[topOf(*this) - 8], ByteOrder::Little);
    const u64 significand = x87 ? stored : stored >> 1 | (exponent ? integerBit : 0);
    const long double size = exponent != special
                                 ? std::ldexp(static_cast<long double>(significand), std::max(exponent, 1) - bias - 63)
                             : significand << 1 ? std::nanl("")
                                                : HUGE_VALL;
    return top >> 15 ? -size : size;
}

Result<Bytes> LongDouble::encode(std::string_view text) const
{
    long double number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size())
        return failure("\"{}\" is not a number that a long double holds", printable(text));
    int exponent = special;
    u64 significand = std::isnan(number) ? integerBit | integerBit >> 1 : integerBit;
    if (std::isfinite(number)) {
        significand = static_cast<u64>(std::ldexp(std::frexp(std::fabs(number), &exponent), 64));
        exponent = std::isnormal(number) ? exponent - 1 + bias : 0;
        significand = exponent ? significand : 0;
    }
    Bytes bytes(topOf(*this) - 8);
    appendNumber(bytes, x87 ? significand : significand << 1, 8, ByteOrder::Little);
    appendNumber(bytes, static_cast<u64>(exponent) | (std::signbit(number) ? 0x8000U : 0U), 2, ByteOrder::Little);
    bytes.resize(16);
    if (order == ByteOrder::Big)
        std::reverse(bytes.begin(), bytes.end());
    return bytes;
}

} // namespace reprowire::wire
