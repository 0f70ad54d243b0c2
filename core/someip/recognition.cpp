#include "core/someip/recognition.h"

#include "core/someip/message.h"

namespace reprowire::someip {
namespace {

using net::Framer;

bool isUnmistakable(const Header& header)
{
    return header.isCookie() ||
           (header.isDiscovery() && header.protocolVersion == 1 && header.kind() == MessageType::Notification);
}

} // namespace

bool isSound(const Header& header)
{
    constexpr u8 highestCode = 0x5E;
    return header.protocolVersion == 1 && header.hasKnownType() && (header.type & ackFlag) == 0 &&
           header.service != 0 && header.returnCode <= (header.isAnswer() ? highestCode : 0) &&
           header.length >= uncountedSize;
}

Resemblance judgeDatagram(ByteView datagram, std::size_t missing)
{
    if (datagram.size() < headerSize)
        return Resemblance::None;
    const u64 total = datagram.size() + missing;
    const Header first = readHeader(datagram);
    u64 reached = 0;
    for (Header header = first; isSound(header); header = readHeader(datagram.subspan(reached))) {
        reached += header.size();
        if (reached + headerSize > datagram.size())
            break;
    }
    // With a snap length, the headers of the later messages may not have been captured.
    const bool restIsNotCaptured =
        missing > 0 && reached + headerSize > datagram.size() && reached + headerSize <= total;
    if (reached == total || restIsNotCaptured || isUnmistakable(first) ||
        (first.isDiscovery() && first.size() == total))
        return Resemblance::Clear;
    const bool flawed = first.size() == total || (first.protocolVersion == 1 && first.hasKnownType());
    return flawed ? Resemblance::Flawed : Resemblance::None;
}

std::optional<std::size_t> framedSize(const Header& header)
{
    if (header.length < uncountedSize || header.size() > Framer::largestMessage)
        return std::nullopt;
    return header.size();
}

Framer::Probe probeStream(ByteView head, bool lenient)
{
    if (head.size() < headerSize)
        return {Framer::Verdict::TooShort};
    const Header header = readHeader(head);
    const std::optional<std::size_t> size = framedSize(header);
    if (!size)
        return {};
    if (isUnmistakable(header))
        return {Framer::Verdict::Sure, *size};
    if (isSound(header) || (lenient && (header.protocolVersion == 1 || header.hasKnownType()) && header.service != 0))
        return {Framer::Verdict::Likely, *size};
    return {};
}

} // namespace reprowire::someip
