#include "core/someip/message.h"

#include "core/someip/building.h"
#include "core/someip/service_definitions.h"
#include "core/wire/fixed_part.h"
#include "core/wire/value_text.h"

#include <utility>

namespace reprowire::someip {
namespace {

using namespace wire;
using enum FieldType;

const Group messageGroup{"someip", "SOME/IP"};
const U16 service{"someip.serviceid", "Service ID", Hex, {.caption = Caption::Summary}};
const U16 method{"someip.methodid", "Method ID", Hex, {.caption = Caption::Summary}};
const GeneratedField messageId{"someip.messageid", "Message ID", Hex, {}, 4};
const U32 length{"someip.length", "Length", Unsigned, {.derived = Derived::SizeOfRest}};
const U16 client{"someip.clientid", "Client ID", Hex};
/// `dump -e` prints it in hex, as tshark does. For people it is a counter, and decimal everywhere.
const U16 session{"someip.sessionid",
                  "Session ID",
                  Hex,
                  {.initial = 1, .describe = [](const Node& node) { return std::to_string(node.bits); }, .wrapsTo = 1}};
const U8 protocolVersion{"someip.protoversion", "Protocol version", Hex, {.initial = 1}};
const U8 interfaceVersion{"someip.interfaceversion", "Interface version", Hex, {.initial = 1}};
const Bits isAck{"someip.messagetype.ack", "ACK", ackFlag};
const Bits isSegment{"someip.messagetype.tp", "TP", tpFlag};
const U8 messageType{"someip.messagetype",
                     "Message type",
                     Hex,
                     {.names = {{0x20, "TP_REQUEST"},
                                {0x21, "TP_REQUEST_NO_RETURN"},
                                {0x22, "TP_NOTIFICATION"},
                                {0xA0, "TP_RESPONSE"},
                                {0xA1, "TP_ERROR"},
                                {0x01, "REQUEST_NO_RETURN"},
                                {0x02, "NOTIFICATION"},
                                {0x80, "RESPONSE"},
                                {0x81, "ERROR"},
                                {0x00, "REQUEST"}},
                      .bits = {&isAck, &isSegment},
                      .caption = Caption::Summary,
                      .affectsLayout = true}};
const U8 returnCode{"someip.returncode",
                    "Return code",
                    Hex,
                    {.names = {{0x01, "E_NOT_OK"},
                               {0x02, "E_UNKNOWN_SERVICE"},
                               {0x03, "E_UNKNOWN_METHOD"},
                               {0x04, "E_NOT_READY"},
                               {0x05, "E_NOT_REACHABLE"},
                               {0x06, "E_TIMEOUT"},
                               {0x07, "E_WRONG_PROTOCOL_VERSION"},
                               {0x08, "E_WRONG_INTERFACE_VERSION"},
                               {0x09, "E_MALFORMED_MESSAGE"},
                               {0x0A, "E_WRONG_MESSAGE_TYPE"},
                               {0x0B, "E_E2E_REPEATED"},
                               {0x0C, "E_E2E_WRONG_SEQUENCE"},
                               {0x0D, "E_E2E"},
                               {0x0E, "E_E2E_NOT_AVAILABLE"},
                               {0x0F, "E_E2E_NO_NEW_DATA"},
                               {0x00, "E_OK"}}}};
const Bits segmentOffset{"someip.tp.offset", "Offset (bytes)", 0xFFFFFFF0, Unsigned, {}, 4};
const Bits segmentReserved{"someip.tp.flags.reserved", "Reserved", 0x0000000E, Hex};
const Bits moreSegments{"someip.tp.flags.more_segments", "More segments", 0x00000001};
const U32 segmentWord{"someip.tp", "TP header", Hex, {.bits = {&segmentOffset, &segmentReserved, &moreSegments}}};
const Octets payload{"someip.payload", "Payload"};

const GeneratedField wholePayload{"someip.payload", "Payload", Blob};
const Octets protectedData{"someip.e2e.data", "Protected data"};
const GeneratedField serviceName{"someip.servicename", "Service", Text};
const GeneratedField methodName{"someip.methodname", "Name", Text};
const GeneratedField notDecoded{"someip.not_decoded", "Not decoded", Text};
const GeneratedField tlvGuess{"someip.tlv.reading", "As tagged members", Text};

/// Walks a payload by its definition. Returns false if there is no definition, or if a draft gives the payload as plain
/// bytes.
bool walkDefined(Cursor& cursor, const ServiceDefinitions& serviceDefinitions, const Message& message)
{
    const ServiceDefinitions::Choice choice = serviceDefinitions.choose(message.header, message.bytes);
    if (const std::string_view name = serviceDefinitions.serviceName(message.header.service); !name.empty())
        cursor.addGenerated(serviceName, asBytes(name));
    if (choice.operation)
        cursor.addGenerated(methodName, asBytes(choice.operation->name));
    if (!choice.notDecoded.empty())
        cursor.addGenerated(notDecoded, asBytes(choice.notDecoded));
    const bool hasE2eHeader = choice.e2e && (!cursor.reshaping() || cursor.has(E2eHeader::group) ||
                                             (choice.layout && cursor.has(valuesGroup())));
    if (!hasE2eHeader && !(choice.layout && (!cursor.reshaping() || cursor.has(valuesGroup()))))
        return false;
    cursor.expect(!choice.ofOtherVersion, interfaceVersion,
                  "Only another major version is defined, and its definition is used");
    cursor.addGenerated(wholePayload, message.payload);
    if (hasE2eHeader)
        choice.e2e->walk(cursor, message.bytes);
    if (choice.layout && (!cursor.reshaping() || cursor.has(valuesGroup())))
        walkValues(cursor, *choice.layout);
    else
        cursor.rest(protectedData);
    return true;
}

void walkUndefined(Cursor& cursor)
{
    const ByteView bytes = cursor.rest(payload);
    if (const std::string reading = cursor.wants(tlvGuess) ? readAsTagged(bytes) : ""; !reading.empty())
        cursor.addGenerated(tlvGuess, asBytes(reading));
}

// Both halves of the header walk are inlined, because they run twice for each message of a capture.
[[gnu::always_inline]] inline void walkHeaderUpToLength(Cursor& cursor, Header& header)
{
    walkFixedPart<uncountedSize>(
        cursor, ByteOrder::Big, [&](auto& fields) __attribute__((always_inline)) {
            header.service = fields.read(service);
            header.method = fields.read(method);
            cursor.addGenerated(messageId, u32{header.service} << 16 | header.method);
            header.length = fields.read(length);
        });
}

[[gnu::always_inline]] inline void walkHeaderAfterLength(Cursor& cursor, Header& header)
{
    walkFixedPart<headerSize - uncountedSize>(
        cursor, ByteOrder::Big, [&](auto& fields) __attribute__((always_inline)) {
            header.client = fields.read(client);
            header.session = fields.read(session);
            header.protocolVersion = fields.read(protocolVersion);
            cursor.require(header.protocolVersion == 1, protocolVersion,
                           "The protocol version must be 1 (PRS_SOMEIP_00051)");
            header.interfaceVersion = fields.read(interfaceVersion);
            header.type = fields.read(messageType);
            cursor.require(header.hasKnownType(), messageType,
                           "The message type is none of the defined ones (PRS_SOMEIP_00055)");
            cursor.expect(!isAck.in(header.type), messageType, "The ACK bit is reserved and unused");
            header.returnCode = fields.read(returnCode);
            cursor.expect(header.returnCode == 0 || header.isAnswer(), returnCode,
                          "Only a RESPONSE or an ERROR may have a return code (PRS_SOMEIP_00058)");
            cursor.expect(header.returnCode != 0 || header.kind() != MessageType::Error, returnCode,
                          "An ERROR needs a code other than E_OK (PRS_SOMEIP_00058)");
        });
}

void walkSegment(Cursor& cursor, Message& message)
{
    const u32 word = cursor.read(segmentWord);
    if (!cursor.failed())
        message.segment = {segmentOffset.of(word), moreSegments.in(word)};
    message.payload = cursor.rest(payload);
    cursor.require(!moreSegments.in(word) || message.payload.size() % 16 == 0 || cursor.incomplete(), payload,
                   "Every segment but the last must be a multiple of 16 bytes (PRS_SOMEIP_00729)");
}

[[gnu::always_inline]] inline void walkInto(Message& message, Cursor& cursor,
                                            const ServiceDefinitions* serviceDefinitions)
{
    const auto group = cursor.group(messageGroup);
    // A local header stays in registers. To test two fields at once in memory, the processor must wait for their
    // writes.
    Header header;
    const ByteView start = cursor.unread();
    cursor.markOrigin();
    walkHeaderUpToLength(cursor, header);
    cursor.require(header.length >= uncountedSize, length, "Length must be at least 8 (PRS_SOMEIP_00042)");
    // Without a valid Length the next message cannot be found, so all remaining bytes belong to this message.
    const auto limit = cursor.limit(header.length >= uncountedSize ? header.length : cursor.remaining(), length);
    walkHeaderAfterLength(cursor, header);
    message.header = header;
    message.hasWholeHeader = !cursor.failed();
    message.cut = cursor.incomplete();
    message.bytes = clip(start, 0, header.size());

    if (header.isSegment() && header.hasKnownType()) {
        walkSegment(cursor, message);
    } else if (header.isDiscovery() && message.hasWholeHeader) {
        message.payload = cursor.unread();
        message.discovery = std::make_shared<const Discovery>(walkDiscovery(cursor));
    } else {
        message.payload = cursor.unread();
        if (!serviceDefinitions || !message.hasWholeHeader || !walkDefined(cursor, *serviceDefinitions, message))
            walkUndefined(cursor);
    }
}

Node messageWith(const Header& header, Node body)
{
    Nodes fields = makeHeader(header);
    fields.push_back(std::move(body));
    return buildTree({groupNode(messageGroup, std::move(fields))}, [](Cursor& cursor) { walkMessage(cursor); });
}

} // namespace

Message walkMessage(Cursor& cursor, const ServiceDefinitions* serviceDefinitions)
{
    Message message;
    walkInto(message, cursor, serviceDefinitions);
    return message;
}

bool appendMessages(ByteView datagram, std::vector<Message>& list)
{
    for (Cursor cursor(datagram); cursor.remaining() > 0;) {
        Message& message = list.emplace_back();
        walkInto(message, cursor, nullptr);
        if (cursor.errorCount() > 0 || message.discovery)
            return false;
    }
    return true;
}

void walkDatagram(Cursor& cursor, const ServiceDefinitions* serviceDefinitions)
{
    while (cursor.more(messageGroup))
        walkMessage(cursor, serviceDefinitions);
}

[[gnu::flatten]] Header readHeader(ByteView bytes)
{
    Cursor cursor(bytes);
    Header header;
    walkHeaderUpToLength(cursor, header);
    walkHeaderAfterLength(cursor, header);
    return header;
}

void makeWhole(Bytes& headerAndPayload)
{
    if (headerAndPayload.size() < headerSize)
        return;
    boost::endian::store_big_u32(&headerAndPayload[lengthOffset],
                                 static_cast<u32>(headerAndPayload.size() - uncountedSize));
    headerAndPayload[messageTypeOffset] &= static_cast<u8>(~tpFlag);
}

std::string_view returnCodeName(u8 code)
{
    return returnCode.nameOf(code);
}

Nodes makeHeader(const Header& header)
{
    return {leafNode(service, header.service),
            leafNode(method, header.method),
            leafNode(client, header.client),
            leafNode(session, header.session),
            leafNode(interfaceVersion, header.interfaceVersion),
            leafNode(messageType, header.type),
            leafNode(returnCode, header.returnCode)};
}

Node makeMessage(const Header& header, ByteView bytes)
{
    return messageWith(header, leafNode(payload, bytes));
}

Node makeDiscoveryMessage(const Entry& entry, const std::vector<Option>& options)
{
    return messageWith({.service = discoveryService,
                        .method = discoveryMethod,
                        .session = 1,
                        .interfaceVersion = 1,
                        .type = static_cast<u8>(MessageType::Notification)},
                       makeDiscovery(entry, options));
}

void changeHeader(Node& tree, const HeaderChanges& changes)
{
    const auto change = [&](const Field& field, std::optional<u64> value) {
        if (Node* leaf = value ? findField(tree, field) : nullptr)
            leaf->bits = *value;
    };
    change(method, changes.method);
    change(client, changes.client);
    change(session, changes.session);
    change(interfaceVersion, changes.interfaceVersion);
}

Result<u8> parseReturnCode(std::string_view text)
{
    return parseValue(returnCode, text).map([](const OwnedValue& value) { return static_cast<u8>(value.bits); });
}

} // namespace reprowire::someip
