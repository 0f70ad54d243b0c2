#include "core/rtps/guid.h"

#include "core/rtps/xtypes.h"
#include "core/util/text.h"

namespace reprowire::rtps {

Bytes GuidPrefix::octets() const
{
    const std::array<u8, 16> guid = Guid{*this}.octets();
    return {guid.begin(), guid.begin() + 12};
}

std::string GuidPrefix::text() const
{
    return toHex(octets());
}

std::optional<Guid> Guid::parse(std::string_view text)
{
    const Result<Bytes> octets = parseHex(text);
    return octets && octets->size() == 16 ? std::optional(from(*octets)) : std::nullopt;
}

std::array<u8, 16> Guid::octets() const
{
    std::array<u8, 16> bytes{};
    boost::endian::store_big_u64(bytes.data(), prefix.high);
    boost::endian::store_big_u32(&bytes[8], prefix.low);
    boost::endian::store_big_u32(&bytes[12], entity);
    return bytes;
}

std::string Guid::text() const
{
    return toHex(octets());
}

namespace entity {

std::span<const BuiltIn> builtIns()
{
    using enum BuiltInTopic;
    static constexpr auto table = std::to_array<BuiltIn>({
        {participantWriter, 0x000100C7, Participants, "SPDP", "SPDP writer", "SPDP reader"},
        {publicationsWriter, 0x000003C7, Writers, "SEDP-pub", "SEDP publications writer", "SEDP publications reader"},
        {subscriptionsWriter, 0x000004C7, Readers, "SEDP-sub", "SEDP subscriptions writer",
         "SEDP subscriptions reader"},
        {topicsWriter, 0x000002C7, Topics, "SEDP-topic", "SEDP topics writer", "SEDP topics reader"},
        {livelinessWriter, 0x000200C7, Liveliness, "Liveliness", "Participant message writer",
         "Participant message reader"},
        {xtypes::requestWriter, 0x000300C4, Other, "TypeLookup-request", "TypeLookup request writer",
         "TypeLookup request reader"},
        {xtypes::replyWriter, 0x000301C4, Other, "TypeLookup-reply", "TypeLookup reply writer",
         "TypeLookup reply reader"},
        {0xFF0003C2, 0xFF0003C7, Writers, "Secure-SEDP-pub", "Secure publications writer",
         "Secure publications reader"},
        {0xFF0004C2, 0xFF0004C7, Readers, "Secure-SEDP-sub", "Secure subscriptions writer",
         "Secure subscriptions reader"},
        {0xFF0200C2, 0xFF0200C7, Liveliness, "Secure-liveliness", "Secure participant message writer",
         "Secure participant message reader"},
        {handshakeWriter, 0x000201C4, Other, "Authentication", "Stateless message writer", "Stateless message reader"},
        {keyExchangeWriter, 0xFF0202C4, Other, "Key-exchange", "Volatile secure writer", "Volatile secure reader"},
        {0xFF0101C2, 0xFF0101C7, Participants, "Secure-SPDP", "Secure SPDP writer", "Secure SPDP reader"},
    });
    return table;
}

const BuiltIn* findBuiltIn(EntityId writer)
{
    for (const BuiltIn& builtIn : builtIns()) {
        if (builtIn.writer == writer)
            return &builtIn;
    }
    return nullptr;
}

} // namespace entity
} // namespace reprowire::rtps
