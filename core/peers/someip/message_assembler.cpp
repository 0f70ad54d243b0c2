#include "core/peers/someip/message_assembler.h"

#include "core/someip/recognition.h"

#include <utility>

namespace reprowire::peers {

bool MessageAssembler::receive(const net::Flow& flow, ByteView bytes, Nanoseconds now)
{
    if (flow.transport == net::Transport::Udp) {
        takeMessages(flow, bytes, now);
        return true;
    }
    // The callback may close the connection, which erases its entry.
    Bytes stream = std::move(m_streams[flow]);
    append(stream, bytes);
    ByteView rest = stream;
    while (rest.size() >= someip::headerSize) {
        const std::optional<std::size_t> size = someip::framedSize(someip::readHeader(rest));
        if (!size)
            return false;
        if (*size > rest.size())
            break;
        takeMessages(flow, rest.first(*size), now);
        rest = rest.subspan(*size);
    }
    stream.erase(stream.begin(), stream.end() - std::ssize(rest));
    m_streams[flow] = std::move(stream);
    return true;
}

void MessageAssembler::takeMessages(const net::Flow& flow, ByteView bytes, Nanoseconds now)
{
    for (wire::Cursor cursor(bytes); cursor.remaining() >= someip::headerSize && !cursor.failed();) {
        const someip::Message message = someip::walkMessage(cursor);
        if (!message.hasWholeHeader || message.header.length < someip::uncountedSize)
            return;
        if (message.segment && !message.cut && message.header.protocolVersion == 1)
            takeSegment(flow, message, now);
        else
            m_onMessage(flow, message, cursor.errorCount() == 0);
    }
}

void MessageAssembler::takeSegment(const net::Flow& flow, const someip::Message& segment, Nanoseconds now)
{
    constexpr std::size_t largestMessage = net::Framer::largestMessage;
    if (segment.segment.value_or(someip::Segment()).offset + segment.payload.size() > largestMessage)
        return;
    const auto giveUp = [](const TransferKey& /*key*/, const PendingMessage& /*transfer*/) {};
    m_transfers.expire(
        [&](const PendingMessage& old) { return now - old.lastTime > someip::SegmentedMessage::timeout; }, giveUp);
    const TransferKey key(flow, m_reboots[flow.source.address], someip::SegmentedMessage::Key(segment.header));
    PendingMessage& transfer = m_transfers.at(key, giveUp);
    transfer.lastTime = now;
    const net::Extent kept = transfer.bytes.keep(segment.bytes);
    const std::optional<net::Extents> extents =
        transfer.message.add(segment, {segment.bytes, {&kept, 1}}, someip::Overlap::Last);
    if (!extents) {
        // Repeated segments must not fill the memory.
        if (transfer.bytes.size() > 2 * largestMessage)
            m_transfers.erase(key);
        return;
    }
    Bytes whole = transfer.bytes.load(*extents);
    m_transfers.erase(key);
    someip::makeWhole(whole);
    wire::Cursor cursor(whole);
    const someip::Message message = someip::walkMessage(cursor);
    m_onMessage(flow, message, cursor.errorCount() == 0);
}

} // namespace reprowire::peers
