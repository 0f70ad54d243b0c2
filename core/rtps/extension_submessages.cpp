// The submessages that later RTPS versions, DDS-Security and vendors add to the standard ones.

#include "core/rtps/connext.h"
#include "core/rtps/parameters.h"
#include "core/rtps/submessage_walk.h"
#include "core/util/md5.h"
#include "core/wire/tree.h"

#include <boost/crc.hpp>

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;
using enum vendor::Family;

const U32 messageLength{"rtps.message_length",
                        "Message length",
                        Unsigned,
                        {.caption = Caption::Summary, .derived = Derived::SizeOfMessage}};

void walkMessageLength(Body& body)
{
    body.out.messageSize = body.cursor.read(messageLength);
}

const Bits hasLength{"rtps.flag.header_extension.message_length", "Message length", 0x02};
const Bits hasSendTime{"rtps.flag.header_extension.timestamp", "Send time", 0x04};
const Bits hasShortExtension{"rtps.flag.header_extension.uextension", "4-byte extension", 0x08};
const Bits hasLongExtension{"rtps.flag.header_extension.wextension", "8-byte extension", 0x10};
const Bits checksumKind{"rtps.flag.header_extension.checksum",
                        "Checksum",
                        0x60,
                        Unsigned,
                        {.names = {{0, "none"}, {1, "4 bytes"}, {2, "8 bytes"}, {3, "16 bytes"}}}};
const Bits hasParameters{"rtps.flag.header_extension.parameters", "Parameters", 0x80};
const U8 extensionFlags =
    flagsField({&hasLength, &hasSendTime, &hasShortExtension, &hasLongExtension, &checksumKind, &hasParameters});
const WordPair sendTime = timeField("rtps.header_extension.timestamp", "Send time");
const Octets shortExtension{"rtps.header_extension.uextension", "4-byte extension", 4};
const Octets longExtension{"rtps.header_extension.wextension", "8-byte extension", 8};

/// The size of the field selects the checksum: 4 bytes for CRC-32C, 8 for CRC-64/XZ and 16 for MD5.
Result<OwnedValue> checksumOf(const NodeContext& context)
{
    const ByteView message = context.bytes;
    OwnedValue sum;
    if (context.node.size == 4)
        appendNumber(sum.bytes,
                     boost::crc<32, 0x1EDC6F41, UINT32_MAX, UINT32_MAX, true, true>(message.data(), message.size()), 4,
                     ByteOrder::Big);
    else if (context.node.size == 8)
        appendNumber(
            sum.bytes,
            boost::crc<64, 0x42F0E1EBA9EA3693, UINT64_MAX, UINT64_MAX, true, true>(message.data(), message.size()), 8,
            ByteOrder::Big);
    else
        append(sum.bytes, md5(message));
    return sum;
}

Octets checksumField(u8 size)
{
    return {"rtps.header_extension.checksum",
            "Checksum",
            size,
            Blob,
            {.derived = Derived::Checksum, .compute = checksumOf}};
}

const std::array checksums{checksumField(4), checksumField(8), checksumField(16)};
const Group extensionParameters{"rtps.header_extension.parameters", "Parameters"};

void walkHeaderExtension(Body& body)
{
    Cursor& cursor = body.cursor;
    cursor.expect(body.out.offset == headerSize, extensionFlags, "HEADER_EXTENSION belongs directly after the header");
    if (hasLength.in(body.flags))
        walkMessageLength(body);
    if (hasSendTime.in(body.flags))
        cursor.read(sendTime);
    if (hasShortExtension.in(body.flags))
        cursor.read(shortExtension);
    if (hasLongExtension.in(body.flags))
        cursor.read(longExtension);
    if (checksumKind.in(body.flags))
        cursor.read(checksums[checksumKind.of(body.flags) - 1]);
    if (hasParameters.in(body.flags)) {
        Announcement ignored;
        ignored.vendor = body.receiver.vendor;
        body.out.hasInlineDiscoveryData = walkParameterList(cursor, extensionParameters, ignored);
    }
}

const U32 transformation{
    "rtps.secure.data_header.transformation_kind",
    "Transformation",
    Unsigned,
    {.names = {{0, "none"}, {1, "AES128-GMAC"}, {2, "AES128-GCM"}, {3, "AES256-GMAC"}, {4, "AES256-GCM"}},
     .caption = Caption::Summary,
     .alwaysBigEndian = true}};
const Octets keyId{"rtps.secure.data_header.transformation_key", "Key ID", 4};
const Octets sessionId{"rtps.secure.data_header.session_id", "Session ID", 4};
const Octets vectorSuffix{"rtps.secure.data_header.init_vector_suffix", "Initialization vector suffix", 8};

void walkSecurePrefix(Body& body)
{
    // Only the header of the standard cryptographic plugin is decoded.
    if (!body.cursor.has(transformation, 20))
        return;
    body.cursor.read(transformation);
    body.cursor.read(keyId);
    body.cursor.read(sessionId);
    body.cursor.read(vectorSuffix);
}

constexpr auto table = std::to_array<SubmessageType>({
    {Kind::HeaderExtension, "HEADER_EXTENSION", &extensionFlags, walkHeaderExtension},
    {Kind::SecureBody, "SEC_BODY", &plainFlags},
    {Kind::SecurePrefix, "SEC_PREFIX", &plainFlags, walkSecurePrefix},
    {Kind::SecurePostfix, "SEC_POSTFIX", &plainFlags},
    {Kind::SecureMessagePrefix, "SRTPS_PREFIX", &plainFlags, walkSecurePrefix},
    {Kind::SecureMessagePostfix, "SRTPS_POSTFIX", &plainFlags},
    {Kind{0x02}, "OBSOLETE_DATA", &plainFlags},
    {Kind{0x03}, "OBSOLETE_NOKEY_DATA", &plainFlags},
    {Kind{0x10}, "OBSOLETE_DATA_FRAG", &plainFlags},
    {Kind{0x11}, "OBSOLETE_NOKEY_DATA_FRAG", &plainFlags},
    {Kind::DataSession, "DATA_SESSION", &plainFlags, connext::walkDataSession, Rti},
    {Kind{0x17}, "ACKNACK_BATCH", &plainFlags, nullptr, Rti},
    {Kind::DataBatch, "DATA_BATCH", &plainFlags, connext::walkDataBatch, Rti},
    {Kind::HeartbeatBatch, "HEARTBEAT_BATCH", &plainFlags, connext::walkHeartbeatBatch, Rti},
    {Kind{0x1A}, "ACKNACK_SESSION", &plainFlags, nullptr, Rti},
    {Kind{0x1B}, "HEARTBEAT_SESSION", &plainFlags, nullptr, Rti},
    {Kind{0x1C}, "APP_ACK", &plainFlags, nullptr, Rti},
    {Kind{0x1D}, "APP_ACK_CONF", &plainFlags, nullptr, Rti},
    {Kind{0x1E}, "HEARTBEAT_VIRTUAL", &plainFlags, nullptr, Rti},
    {Kind{0x80}, "RTI_CRC", &plainFlags, nullptr, Rti},
    {Kind{0x81}, "DATA_FRAG_SESSION", &plainFlags, nullptr, Rti},
    {Kind{0x82}, "WAN_BINDING_PING", &plainFlags, nullptr, Rti},
    {Kind::MessageLength, "MSG_LEN", &plainFlags, walkMessageLength, Cyclone},
    {Kind{0x82}, "ENTITY_ID", &plainFlags, nullptr, Cyclone},
    {Kind{0x80}, "STATISTICS", &plainFlags, nullptr, FastDds},
});

} // namespace

std::span<const SubmessageType> extensionSubmessages()
{
    return table;
}

} // namespace reprowire::rtps
