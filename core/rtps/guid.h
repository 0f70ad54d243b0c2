#pragma once

#include "core/util/bytes.h"

#include <optional>
#include <string>

namespace reprowire::rtps {

/// The part of a GUID that all entities of a participant share. All zeros means unknown. It is packed, so that
/// a `Guid` takes 16 bytes and not 24.
struct [[gnu::packed, gnu::aligned(4)]] GuidPrefix {
    u64 high = 0;
    u32 low = 0;

    static GuidPrefix from(ByteView octets)
    {
        if (octets.size() < 12)
            return {};
        return {load<u64>(octets.data(), ByteOrder::Big), load<u32>(&octets[8], ByteOrder::Big)};
    }
    bool isKnown() const { return high != 0 || low != 0; }
    u64 hash() const { return mixHash(mixHash(0, high), low); }
    Bytes octets() const;
    /// 24 hex digits.
    std::string text() const;
    auto operator<=>(const GuidPrefix&) const = default;
};

/// A three-byte entity key, followed by one byte for the entity kind.
using EntityId = u32;

namespace entity {

constexpr EntityId participant = 0x000001C1;
constexpr EntityId participantWriter = 0x000100C2;
constexpr EntityId publicationsWriter = 0x000003C2;
constexpr EntityId subscriptionsWriter = 0x000004C2;
constexpr EntityId topicsWriter = 0x000002C2;
constexpr EntityId livelinessWriter = 0x000200C2;
constexpr EntityId handshakeWriter = 0x000201C3;
constexpr EntityId keyExchangeWriter = 0xFF0202C3;

constexpr bool isUser(EntityId id)
{
    return (id & 0xC0) == 0 && id != 0;
}

constexpr bool isKeyed(EntityId id)
{
    return (id & 0x3F) == 0x02 || (id & 0x3F) == 0x07;
}

constexpr bool isWriter(EntityId id)
{
    return (id & 0x0E) == 0x02;
}

/// What a built-in writer publishes.
enum class BuiltInTopic : u8 { Other, Participants, Writers, Readers, Topics, Liveliness };

struct BuiltIn {
    EntityId writer;
    EntityId reader;
    BuiltInTopic role;
    /// A short name for summaries.
    std::string_view name;
    std::string_view writerName;
    std::string_view readerName;
};

std::span<const BuiltIn> builtIns();
/// Returns null unless the id is that of a standard built-in writer.
const BuiltIn* findBuiltIn(EntityId writer);

inline BuiltInTopic roleOf(EntityId writer)
{
    const BuiltIn* builtIn = isUser(writer) ? nullptr : findBuiltIn(writer);
    return builtIn ? builtIn->role : BuiltInTopic::Other;
}

} // namespace entity

struct Guid {
    GuidPrefix prefix{};
    EntityId entity = 0;

    static Guid from(ByteView octets)
    {
        return octets.size() == 16 ? Guid{GuidPrefix::from(octets), load<u32>(&octets[12], ByteOrder::Big)} : Guid{};
    }
    /// Parses 32 hex digits, with or without separators.
    static std::optional<Guid> parse(std::string_view text);
    std::array<u8, 16> octets() const;
    u64 hash() const { return mixHash(prefix.hash(), entity); }
    /// 32 hex digits.
    std::string text() const;
    auto operator<=>(const Guid&) const = default;
};

} // namespace reprowire::rtps
