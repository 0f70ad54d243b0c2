#pragma once

#include "core/util/bytes.h"

#include "core/util/result.h"
#include <optional>
#include <string>

namespace reprowire::net {

/// An IPv4 address is kept in its IPv6-mapped form.
struct IpAddress {
    u64 high = 0;
    u64 low = 0;

    static constexpr IpAddress v4(u32 address) { return {0, u64{0xFFFF} << 32 | address}; }
    static IpAddress v6(ByteView bytes);
    static std::optional<IpAddress> parse(std::string_view text);

    bool isV4() const { return high == 0 && low >> 32 == 0xFFFF; }
    bool isMulticast() const { return isV4() ? (low >> 28 & 0xF) == 0xE : high >> 56 == 0xFF; }
    bool isLoopback() const { return isV4() ? (low >> 24 & 0xFF) == 127 : high == 0 && low == 1; }
    bool isUnspecified() const { return *this == IpAddress{} || *this == v4(0); }
    u64 hash() const { return mixHash(high, low); }
    /// Always 16 bytes.
    Bytes octets() const;
    std::string text() const;
    auto operator<=>(const IpAddress&) const = default;
};

enum class Transport : u8 { None = 0, Tcp = 6, Udp = 17 };

struct Endpoint {
    IpAddress address{};
    u16 port = 0;

    /// Takes the forms that `text` returns, and also "localhost:7411".
    static Result<Endpoint> parse(std::string_view text);

    u64 hash() const { return mixHash(address.hash(), port); }
    /// "192.0.2.1:7411" or "[fd00::1]:7411"
    std::string text() const;
    auto operator<=>(const Endpoint&) const = default;
};

/// One direction of a conversation.
struct Flow {
    Endpoint source{};
    Endpoint destination{};
    Transport transport = Transport::None;

    Flow reversed() const { return {destination, source, transport}; }
    u64 hash() const { return mixHash(source.hash() + static_cast<u64>(transport), destination.hash() * 3); }
    auto operator<=>(const Flow&) const = default;
};

/// Lets hash tables use a key's own `hash`.
struct Hash {
    template <class Key>
    std::size_t operator()(const Key& key) const noexcept
    {
        return key.hash();
    }
};

} // namespace reprowire::net
