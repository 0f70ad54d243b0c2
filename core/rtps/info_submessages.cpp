#include "core/rtps/submessage_walk.h"

#include "core/rtps/building.h"
#include "core/util/time_text.h"

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

const Bits invalidates{"rtps.flag.timestamp", "Invalidate", 0x02};
const U8 timestampFlags = flagsField({&invalidates});
const WordPair timestamp = timeField("rtps.info_ts.timestamp", "Timestamp");

void walkInfoTimestamp(Body& body)
{
    body.receiver.timestamp.reset();
    if (invalidates.in(body.flags))
        return;
    const u64 bits = body.cursor.read(timestamp);
    if (!body.cursor.failed() && timestamp.nameOf(bits).empty())
        body.receiver.timestamp = fromNtp(bits, false);
}

const U32 unused{"rtps.info_src.unused", "Unused", Hex};

void walkInfoSource(Body& body)
{
    body.cursor.read(unused);
    walkVersion(body.cursor);
    body.receiver.vendor = walkVendor(body.cursor);
    body.receiver.source = GuidPrefix::from(body.cursor.read(sourcePrefix));
    body.receiver.timestamp.reset();
}

const Octets destinationPrefix{"rtps.guidPrefix.dst",
                               "Destination GUID prefix",
                               12,
                               Blob,
                               {.alias = "rtps.guidPrefix", .caption = Caption::Summary}};

void walkInfoDestination(Body& body)
{
    body.receiver.destination = GuidPrefix::from(body.cursor.read(destinationPrefix));
}

const Bits hasMulticast{"rtps.flag.multicast", "Multicast", 0x02};
const U8 replyFlags = flagsField({&hasMulticast});
const Group unicastLocators{"rtps.info_reply.unicast", "Unicast locators", {.caption = Caption::Summary}};
const Group multicastLocators{"rtps.info_reply.multicast", "Multicast locators", {.caption = Caption::Summary}};

void walkInfoReply(Body& body)
{
    const auto walkOne = [&] { walkLocator(body.cursor, body.receiver.vendor); };
    walkSequence(body.cursor, unicastLocators, locatorGroup, walkOne);
    if (hasMulticast.in(body.flags))
        walkSequence(body.cursor, multicastLocators, locatorGroup, walkOne);
}

// Unlike a locator, this has the address before the port, and the address is in the submessage's byte order.
const U32 replyAddress{"rtps.locator_udp_v4.ip", "Address", Ipv4, {.caption = Caption::Summary}};
const U32 replyPort{"rtps.locator_udp_v4.port", "Port", Unsigned, {.caption = Caption::Summary}};

void walkInfoReplyIp4(Body& body)
{
    for (int pairs = hasMulticast.in(body.flags) ? 2 : 1; pairs > 0; --pairs) {
        body.cursor.read(replyAddress);
        body.cursor.read(replyPort);
    }
}

constexpr auto table = std::to_array<SubmessageType>({
    {Kind::Pad, "PAD", &plainFlags},
    {Kind::InfoTimestamp, "INFO_TS", &timestampFlags, walkInfoTimestamp},
    {Kind::InfoSource, "INFO_SRC", &plainFlags, walkInfoSource},
    {Kind::InfoReplyIp4, "INFO_REPLY_IP4", &replyFlags, walkInfoReplyIp4},
    {Kind::InfoDestination, "INFO_DST", &plainFlags, walkInfoDestination},
    {Kind::InfoReply, "INFO_REPLY", &replyFlags, walkInfoReply},
});

} // namespace

std::span<const SubmessageType> infoSubmessages()
{
    return table;
}

Node makeInfoDestination(const GuidPrefix& destination)
{
    return makeSubmessage(Kind::InfoDestination, {leafNode(destinationPrefix, destination.octets())});
}

Node makeInfoTimestamp(Nanoseconds time)
{
    return makeSubmessage(Kind::InfoTimestamp, {leafNode(timestamp, toNtp(time))});
}

} // namespace reprowire::rtps
