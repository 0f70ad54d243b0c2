#pragma once

#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace reprowire {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

using Bytes = std::vector<u8>;
using ByteView = std::span<const u8>;

/// A duration, or a time since the Unix epoch.
using Nanoseconds = i64;
constexpr Nanoseconds millisecond = 1'000'000;
constexpr Nanoseconds second = 1'000'000'000;

enum class ByteOrder : u8 { Big, Little };

template <class T, std::size_t Width = sizeof(T)>
T load(const u8* from, ByteOrder order)
{
    namespace endian = boost::endian;
    return order == ByteOrder::Big ? endian::endian_load<T, Width, endian::order::big>(from)
                                   : endian::endian_load<T, Width, endian::order::little>(from);
}

inline void appendNumber(Bytes& out, u64 value, std::size_t width, ByteOrder order)
{
    for (std::size_t i = 0; i < width; ++i)
        out.push_back(static_cast<u8>(value >> 8 * (order == ByteOrder::Big ? width - 1 - i : i)));
}

inline void append(Bytes& out, ByteView bytes)
{
    out.insert(out.end(), bytes.begin(), bytes.end());
}

/// The part of [offset, offset + size) that exists.
inline ByteView clip(ByteView bytes, std::size_t offset, std::size_t size = SIZE_MAX)
{
    offset = std::min(offset, bytes.size());
    return bytes.subspan(offset, std::min(size, bytes.size() - offset));
}

/// All zeros if `bytes` has another size, as after a failed read.
template <std::size_t Size>
std::array<u8, Size> toArray(ByteView bytes)
{
    std::array<u8, Size> result{};
    if (bytes.size() == Size)
        std::copy_n(bytes.data(), Size, result.data());
    return result;
}

constexpr std::size_t paddingFor(std::size_t size, std::size_t alignment)
{
    return (alignment - size % alignment) % alignment;
}

inline std::string_view asText(ByteView bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView asBytes(std::string_view text)
{
    return {reinterpret_cast<const u8*>(text.data()), text.size()};
}

inline std::string_view beforeNul(std::string_view text)
{
    return text.substr(0, text.find('\0'));
}

/// Folds one word into a hash-table key.
constexpr u64 mixHash(u64 hash, u64 word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    return hash ^ (hash >> 32);
}

} // namespace reprowire
