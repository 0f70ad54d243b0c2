#include "core/rtps/tcp_framing.h"

#include "core/rtps/message.h"

namespace reprowire::rtps {
namespace {

using namespace wire;
using net::Framer;

const Group header{"rtps.tcp", "Fast DDS TCP header"};
const Octets magic{"rtps.tcp.magic", "Magic", 4, FieldType::Text};
const U32 length{"rtps.tcp.length", "Length"};
const U32 checksum{"rtps.tcp.checksum", "Checksum", FieldType::Hex};
const U16 logicalPort{"rtps.tcp.logical_port", "Logical port", FieldType::Unsigned, {.caption = Caption::Summary}};

Framer::Probe probeWithSize(std::size_t size, std::size_t least)
{
    return size >= least && size <= Framer::largestMessage ? Framer::Probe{Framer::Verdict::Sure, size}
                                                           : Framer::Probe{};
}

} // namespace

Framer::Probe probeStream(ByteView head)
{
    const std::string_view start = asText(clip(head, 0, 4));
    const bool prefixed = std::string_view("RTCP").starts_with(start);
    if (!prefixed && !std::string_view("RTPS").starts_with(start))
        return {};
    if (head.size() < (prefixed ? fastDdsHeaderSize : Framer::headSize))
        return {Framer::Verdict::TooShort};
    if (prefixed) {
        Cursor cursor(head);
        const FastDdsHeader found = walkFastDdsHeader(cursor);
        const bool carriesMessage = std::string_view("RTPS").starts_with(asText(clip(head, fastDdsHeaderSize, 4)));
        return found.isControl() || carriesMessage ? probeWithSize(found.length, fastDdsHeaderSize) : Framer::Probe{};
    }
    u32 size = 0;
    Visit first([&](const Submessage& submessage, const Receiver&) { size = std::max(size, submessage.messageSize); });
    Cursor cursor(head, nullptr, Framer::largestMessage);
    walkMessage(cursor, &first);
    return looksLikeMessage(head) ? probeWithSize(size, Framer::headSize) : Framer::Probe{};
}

bool hasFastDdsHeader(ByteView unit)
{
    return asText(unit).starts_with("RTCP");
}

FastDdsHeader walkFastDdsHeader(Cursor& cursor)
{
    const auto group = cursor.group(header);
    cursor.read(magic);
    // The header is in the sender's byte order, and no flag says which that is. For any message under 64 KiB, the right
    // order is the one that gives the smaller length.
    if (const ByteView word = cursor.unread(); word.size() >= 4) {
        const bool big =
            load<u32>(word.data(), ByteOrder::Big) < load<u32>(word.data(), ByteOrder::Little) && word[1] == 0;
        cursor.setOrder(big ? ByteOrder::Big : ByteOrder::Little);
    }
    FastDdsHeader found;
    found.length = cursor.read(length);
    cursor.read(checksum);
    found.logicalPort = cursor.read(logicalPort);
    return found;
}

} // namespace reprowire::rtps
