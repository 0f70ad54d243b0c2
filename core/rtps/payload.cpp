#include "core/rtps/payload.h"

#include "core/rtps/building.h"
#include "core/rtps/parameters.h"
#include "core/rtps/sample.h"
#include "core/rtps/security.h"
#include "core/rtps/xtypes.h"
#include "core/wire/value_text.h"

#include <utility>

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

const U16 encapsulation = encapsulationField(0x01);
const U16 options = optionsField({});
const Group discoveryData{"rtps.discovery_data", "Parameters"};

const Octets livelinessParticipant{"rtps.participant_message.guidPrefix", "Participant", 12};
const U32 livelinessKind{"rtps.participant_message.kind",
                         "Kind",
                         Hex,
                         {.names = {{1, "automatic liveliness"}, {2, "manual liveliness"}},
                          .caption = Caption::Summary,
                          .alwaysBigEndian = true}};
const Octets livelinessData{"rtps.participant_message.data", "Data"};

void walkParticipantMessage(Cursor& cursor)
{
    cursor.read(livelinessParticipant);
    cursor.read(livelinessKind);
    // A payload that is only the key has no data field.
    if (cursor.has(livelinessData, 4))
        walkOctets(cursor, livelinessData);
}

} // namespace

const Group payloadGroup{"rtps.payload", "Payload"};
const Octets serializedData{
    "rtps.issueData", "Serialized data", 0, Blob, {.alias = "rtps.data.serialize_data", .caption = Caption::Summary}};

// XTypes 1.3 gives two sets of ids for XCDR2. Stacks send the set that starts at 0x06.
U16 encapsulationField(u16 initial)
{
    return {"rtps.param.serialize.encap_kind",
            "Encapsulation",
            Hex,
            {.names = {{0x00, "CDR_BE"},
                       {0x02, "PL_CDR_BE"},
                       {0x03, "PL_CDR_LE"},
                       {0x04, "XML"},
                       {0x06, "CDR2_BE"},
                       {0x07, "CDR2_LE"},
                       {0x08, "D_CDR2_BE"},
                       {0x09, "D_CDR2_LE"},
                       {0x0A, "PL_CDR2_BE"},
                       {0x0B, "PL_CDR2_LE"},
                       {0x10, "CDR2_BE"},
                       {0x11, "CDR2_LE"},
                       {0x12, "PL_CDR2_BE"},
                       {0x13, "PL_CDR2_LE"},
                       {0x14, "D_CDR2_BE"},
                       {0x15, "D_CDR2_LE"},
                       {0x01, "CDR_LE"}},
             .caption = Caption::Summary,
             .affectsLayout = true,
             .alwaysBigEndian = true,
             .initial = initial}};
}

U16 optionsField(Traits traits)
{
    static const Bits paddingCount{"rtps.padding_bytes", "Padding bytes", 0x0003, Unsigned};
    traits.bits = {&paddingCount};
    traits.alwaysBigEndian = true;
    return {"rtps.param.serialize.encap_len", "Encapsulation options", Hex, std::move(traits)};
}

void walkPayload(Cursor& cursor, const Submessage& data, std::optional<Announcement>& announcement,
                 const DecodeContext& decodeContext)
{
    const auto group = cursor.group(payloadGroup);
    if (decodeContext.editing && walkTyped(cursor, *decodeContext.editing, data.content == Submessage::Content::Key))
        return;
    const EntityId writer = data.writer.entity;
    const ByteView payload = cursor.unread();
    if (!cursor.reshaping() && cursor.remaining() < encapsulationSize) {
        cursor.rest(serializedData);
        return;
    }
    const u16 id = cursor.read(encapsulation);
    cursor.read(options);
    cursor.setOrder(id % 2 ? ByteOrder::Little : ByteOrder::Big);

    // The parameter list of a user type holds member ids, not PIDs. Only the writer's id tells the two apart.
    const entity::BuiltInTopic role = entity::roleOf(writer);
    if (role == entity::BuiltInTopic::Liveliness && id <= 0x01) {
        walkParticipantMessage(cursor);
    } else if (role != entity::BuiltInTopic::Other && role != entity::BuiltInTopic::Liveliness &&
               (id == 0x02 || id == 0x03)) {
        announcement.emplace().vendor = data.vendor;
        walkParameterList(cursor, discoveryData, *announcement);
    } else {
        cursor.rest(serializedData);
        if (writer == xtypes::requestWriter || writer == xtypes::replyWriter)
            xtypes::showLookup(cursor, writer, payload);
        else if (writer == entity::handshakeWriter && decodeContext.discoveryDatabase)
            showHandshake(cursor, payload);
        else if (decodeContext.typeResolver && entity::isUser(writer))
            showSample(cursor, *decodeContext.typeResolver, data, payload);
    }
}

void walkDiscoveryParameters(Cursor& cursor)
{
    Announcement announcement;
    cursor.setOrder(ByteOrder::Little);
    walkParameterList(cursor, discoveryData, announcement);
}

Result<Bytes> makeDiscoveryPayload(Nodes parameters, const Node& more)
{
    constexpr u16 littleEndianParameterList = 0x03;
    Node tree = buildTree({groupNode(payloadGroup, {leafNode(encapsulation, littleEndianParameterList),
                                                    groupNode(discoveryData, std::move(parameters))})},
                          [](Cursor& cursor) {
                              std::optional<Announcement> announcement;
                              walkPayload(cursor, {.writer = {{}, entity::publicationsWriter}}, announcement);
                          });
    if (const Node* further = more.child(discoveryData)) {
        // The further parameters bring their own sentinel.
        Nodes& list = findField(tree, discoveryData)->children;
        list.pop_back();
        list.insert(list.end(), further->children.begin(), further->children.end());
    }
    return encodedBytes(tree);
}

Nodes makeSampleHeader(std::string_view type, std::optional<u16> encapsulationId)
{
    Nodes leaves{textNode(sampleType, type)};
    if (encapsulationId)
        leaves.push_back(leafNode(encapsulation, *encapsulationId));
    return leaves;
}

Result<u16> parseEncapsulation(std::string_view text)
{
    return parseValue(encapsulation, text).map([](const OwnedValue& value) { return static_cast<u16>(value.bits); });
}

void walkSamplePayload(Cursor& cursor, const DdsTypeRegistry* ddsTypes, Submessage::Content content)
{
    ComposerContext composer{ddsTypes};
    const auto group = cursor.group(payloadGroup);
    walkTyped(cursor, composer, content == Submessage::Content::Key);
}

} // namespace reprowire::rtps
