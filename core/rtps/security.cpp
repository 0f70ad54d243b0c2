#include "core/rtps/security.h"

#include "core/rtps/discovery_database.h"
#include "core/rtps/parameters.h"
#include "core/rtps/sample_decoder.h"

namespace reprowire::rtps {
namespace {

using namespace wire;

const Group genericMessage{"rtps.pgm", "Participant generic message"};
const Group messageIdentity{"rtps.pgm.message_identity", "Message identity"};
const Group relatedIdentity{"rtps.pgm.related_message_identity", "Related message identity"};
const Octets sourceGuid = guidField("rtps.pgm.message_identity.source_guid", "Source");
const Number<u64> messageNumber{"rtps.pgm.message_identity.sequence_number", "Sequence number"};
const Octets destinationParticipant = guidField("rtps.pgm.dst_participant_guid", "Destination participant");
const Octets destinationEndpoint = guidField("rtps.pgm.dst_endpoint_guid", "Destination endpoint");
const Octets sourceEndpoint = guidField("rtps.pgm.src_endpoint_guid", "Source endpoint");
const Octets messageClass = textField("rtps.pgm.data_holder.message_class_id", "Message class");
const Group tokens{"rtps.pgm.tokens", "Tokens"};
const Group token{"rtps.pgm.data_holder", "Token", {.caption = Caption::Summary}};

/// The built-in plugin names its tokens "DDS:Auth:PKI-DH:1.0+Req", "...+Reply" and "...+Final".
HandshakeMessage::Stage stageOf(std::string_view classId)
{
    using enum HandshakeMessage::Stage;
    if (classId.ends_with("+Req"))
        return Request;
    if (classId.ends_with("+Reply"))
        return Reply;
    return classId.ends_with("+Final") ? Final : Other;
}

/// The cursor starts after the encapsulation header.
HandshakeMessage walkHandshake(Cursor& cursor, ByteView payload)
{
    cursor.setOrder(payload[1] % 2 ? ByteOrder::Little : ByteOrder::Big);
    const auto group = cursor.group(genericMessage);
    for (const Group* identity : {&messageIdentity, &relatedIdentity}) {
        const auto inner = cursor.group(*identity);
        cursor.read(sourceGuid);
        cursor.read(messageNumber);
    }
    HandshakeMessage message{.destination = Guid::from(cursor.read(destinationParticipant)).prefix};
    cursor.read(destinationEndpoint);
    cursor.read(sourceEndpoint);
    walkString(cursor, messageClass);
    walkSequence(cursor, tokens, token, [&] {
        const auto inner = cursor.group(token);
        message.stage = std::max(message.stage, stageOf(walkDataHolder(cursor)));
    });
    return message;
}

} // namespace

std::optional<HandshakeMessage> readHandshake(ByteView payload)
{
    if (payload.size() <= encapsulationSize)
        return std::nullopt;
    Cursor cursor(payload.subspan(encapsulationSize));
    const HandshakeMessage message = walkHandshake(cursor, payload);
    return cursor.errorCount() == 0 || message.stage != HandshakeMessage::Stage::Other ? std::optional(message)
                                                                                       : std::nullopt;
}

void showHandshake(const Cursor& outer, ByteView payload)
{
    if (!outer.listener() || !readHandshake(payload))
        return;
    Cursor cursor = outer.subCursor(payload.subspan(encapsulationSize), outer.listener());
    walkHandshake(cursor, payload);
}

bool isProtected(const DiscoveryDatabase& discoveryDatabase, const Submessage& data, ByteView payload)
{
    // Such a payload starts with its transformation kind, 1 to 4, which looks like CDR_BE.
    constexpr u32 lastProtection = 4;
    const u32 start = payload.size() < encapsulationSize ? 0 : load<u32>(payload.data(), ByteOrder::Big);
    if (start == 0 || start > lastProtection)
        return false;
    const DiscoveryDatabase::Participant* sender = discoveryDatabase.participant(data.writer.prefix);
    return sender && sender->secure;
}

} // namespace reprowire::rtps
