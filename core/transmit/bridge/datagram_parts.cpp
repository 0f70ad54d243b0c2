#include "core/transmit/bridge/datagram_parts.h"

#include "core/peers/fault_rules.h"
#include "core/rtps/message.h"
#include "core/someip/message.h"

namespace reprowire::transmit {

using peers::FaultMessage;

namespace {

bool isInfo(rtps::Kind kind)
{
    using enum rtps::Kind;
    return kind == InfoTimestamp || kind == InfoSource || kind == InfoDestination || kind == InfoReply ||
           kind == InfoReplyIp4;
}

/// Such a submessage holds a length, a checksum or a signature that covers other submessages.
bool coversOthers(rtps::Kind kind)
{
    using enum rtps::Kind;
    return kind == HeaderExtension || (kind >= SecureBody && kind <= SecureMessagePostfix);
}

} // namespace

DatagramParts::DatagramParts(const FaultMessage& datagram) : m_datagram(datagram)
{
    if (datagram.protocol == index::Protocol::SomeIp)
        findSomeIpMessages();
    else if (datagram.protocol == index::Protocol::Rtps)
        findSubmessages();
    if (m_parts.empty())
        m_parts.push_back({0, datagram.bytes.size()});
}

void DatagramParts::findSomeIpMessages()
{
    for (std::size_t offset = 0; offset < m_datagram.bytes.size(); offset += m_parts.back().size) {
        wire::Cursor cursor(clip(m_datagram.bytes, offset));
        const bool isSegment = someip::walkMessage(cursor).segment.has_value();
        m_parts.push_back({offset, std::max<std::size_t>(cursor.position(), 1), isSegment});
    }
}

void DatagramParts::findSubmessages()
{
    struct Found {
        rtps::Kind kind;
        std::size_t offset;
        bool isPart;
    };
    std::vector<Found> found;
    bool isSeparable = true;
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        isSeparable = isSeparable && submessage.valid && !submessage.cut && !coversOthers(submessage.kind);
        found.push_back({submessage.kind, submessage.offset, submessage.addressed || submessage.isOfVendor()});
    });
    const ByteView bytes = m_datagram.bytes;
    wire::Cursor cursor(bytes);
    rtps::walkMessage(cursor, &visit);

    // Only the latest INFO submessage of each kind is in force.
    std::vector<std::pair<rtps::Kind, ByteView>> infos;
    for (std::size_t i = 0; isSeparable && i < found.size(); ++i) {
        const Found& one = found[i];
        const std::size_t size = (i + 1 < found.size() ? found[i + 1].offset : bytes.size()) - one.offset;
        if (isInfo(one.kind)) {
            std::erase_if(infos, [&](const auto& info) { return info.first == one.kind; });
            infos.emplace_back(one.kind, bytes.subspan(one.offset, size));
        } else if (one.isPart) {
            Part& part = m_parts.emplace_back(Part{one.offset, size, one.kind == rtps::Kind::DataFrag});
            append(part.context, bytes.first(rtps::headerSize));
            for (const auto& info : infos)
                append(part.context, info.second);
        }
    }
}

FaultMessage DatagramParts::part(std::size_t position) const
{
    const Part& part = m_parts[position];
    FaultMessage message{.flow = m_datagram.flow,
                         .protocol = m_datagram.protocol,
                         .bytes = part.context,
                         .headers = m_datagram.headers,
                         .bodyOffset = part.context.size(),
                         .position = position,
                         .isPiece = part.isPiece,
                         .delay = m_datagram.delay,
                         .delayedBy = m_datagram.delayedBy,
                         .faults = m_datagram.faults};
    append(message.bytes, clip(m_datagram.bytes, part.offset, part.size));
    return message;
}

/// A message that was held back may belong to an earlier datagram, and then has other headers.
bool DatagramParts::fitsInPlace(const FaultMessage& message) const
{
    if (message.headers != m_datagram.headers || message.delay != m_datagram.delay || message.copies != 1 ||
        message.position >= m_parts.size())
        return false;
    const Bytes& context = m_parts[message.position].context;
    return message.bodyOffset == context.size() && std::ranges::equal(context, clip(message.bytes, 0, context.size()));
}

std::vector<FaultMessage> DatagramParts::joined(std::vector<FaultMessage> messages) const
{
    std::vector<FaultMessage> datagrams;
    for (std::size_t first = 0, end = 1; first < messages.size(); first = end++) {
        if (!fitsInPlace(messages[first])) {
            datagrams.push_back(std::move(messages[first]));
            continue;
        }
        while (end < messages.size() && fitsInPlace(messages[end]) &&
               messages[end].position > messages[end - 1].position)
            ++end;
        datagrams.push_back(datagramOf(std::span(messages).subspan(first, end - first)));
    }
    return datagrams;
}

/// What lies between the parts stays: the header, the INFO submessages and a vendor's own submessages.
FaultMessage DatagramParts::datagramOf(std::span<const FaultMessage> messages) const
{
    FaultMessage datagram{.flow = m_datagram.flow,
                          .protocol = m_datagram.protocol,
                          .headers = m_datagram.headers,
                          .delay = m_datagram.delay,
                          .delayedBy = m_datagram.delayedBy};
    std::size_t copied = 0;
    for (std::size_t position = 0; position < m_parts.size(); ++position) {
        const Part& part = m_parts[position];
        append(datagram.bytes, clip(m_datagram.bytes, copied, part.offset - copied));
        copied = part.offset + part.size;
        if (messages.empty() || messages.front().position != position)
            continue;
        append(datagram.bytes, clip(messages.front().bytes, part.context.size()));
        peers::addFaultDescriptions(datagram.faults, messages.front().faults);
        messages = messages.subspan(1);
    }
    append(datagram.bytes, clip(m_datagram.bytes, copied));
    return datagram;
}

} // namespace reprowire::transmit
