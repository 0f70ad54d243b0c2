#include "core/index/someip_rows.h"

namespace reprowire::index {

void SomeIpRows::add(const net::Located& messages, std::size_t missing)
{
    for (ByteView rest = messages.bytes; !rest.empty();)
        rest = rest.subspan(addFirst(messages.part(rest), missing));
}

void SomeIpRows::addWalked(const net::Located& datagram, std::span<const someip::Message> messages)
{
    for (const someip::Message& message : messages)
        addMessage(message, datagram.part(message.bytes), 0, {});
}

void SomeIpRows::expire(Nanoseconds now)
{
    m_transfers.expire(
        [&](const Transfer& transfer) { return now - someip::SegmentedMessage::timeout > transfer.record.lastTime; },
        std::bind_front(&SomeIpRows::abandon, this));
}

std::size_t SomeIpRows::addFirst(const net::Located& messages, std::size_t missing)
{
    wire::Cursor cursor(messages.bytes, nullptr, missing);
    const someip::Message message = someip::walkMessage(cursor);
    addMessage(message, messages.part(messages.bytes.first(cursor.position())), cursor.remaining() == 0 ? missing : 0,
               cursor.brokenRule());
    return cursor.position();
}

void SomeIpRows::addMessage(const someip::Message& message, const net::Located& located, std::size_t missing,
                            std::string_view brokenRule)
{
    const bool valid = brokenRule.empty();
    if (message.discovery)
        m_recognizer.learn(*message.discovery);
    m_writer.observer.onSomeIp(m_writer.place, message, valid);
    m_writer.add(m_writer.locate(Protocol::SomeIp, located, missing), brokenRule);
    if (message.segment && valid && !message.cut)
        addSegment(message, located);
}

void SomeIpRows::addSegment(const someip::Message& message, const net::Located& located)
{
    constexpr std::size_t mostEvidence = 64;
    const FrameContext& place = m_writer.place;
    const someip::Header& header = message.header;
    const someip::Segment segment = message.segment.value_or(someip::Segment{});
    const Key key{place.flowId, header};
    Transfer& transfer = m_transfers.at(key, std::bind_front(&SomeIpRows::abandon, this));
    BrokenMessage& record = transfer.record;
    if (record.rows.empty())
        record = {.header = header, .flowId = place.flowId, .firstTime = place.time};
    record.lastTime = place.time;
    if (record.rows.size() < mostEvidence)
        record.rows.push_back(place.row - 1);

    const net::ByteRange range{segment.offset, segment.offset + message.payload.size()};
    if (record.conflicts.size() < mostEvidence && contradicts(transfer, range, message.payload))
        record.conflicts.push_back(range);
    const std::optional<net::Extents> extents = transfer.message.add(message, located, m_overlap);
    if (!extents)
        return;

    if (!record.conflicts.empty())
        m_writer.observer.onBrokenMessage(record);
    transfer = {.record = {.lastTime = place.time}, .echo = true};
    addWhole(*extents);
}

void SomeIpRows::addWhole(const net::Extents& extents)
{
    FrameContext place = m_writer.place;
    place.reassembled = true;
    m_writer.load(extents, m_buffer);
    someip::makeWhole(m_buffer);
    wire::Cursor cursor(m_buffer);
    const someip::Message message = someip::walkMessage(cursor);
    m_writer.observer.onSomeIp(place, message, cursor.errorCount() == 0);
    m_writer.add({.frame = place.frame,
                  .flow = place.flowId,
                  .assembly = m_writer.assemble(Assembly::Kind::Segments, extents),
                  .size = static_cast<u32>(m_buffer.size()),
                  .protocol = Protocol::SomeIp},
                 cursor.brokenRule());
}

bool SomeIpRows::contradicts(const Transfer& transfer, net::ByteRange range, ByteView bytes)
{
    bool differs = false;
    transfer.message.pieces().forEachPiece(range, [&](u64 position, const net::Extent& piece) {
        m_writer.load({&piece, 1}, m_buffer);
        differs = differs || asText(m_buffer) != asText(bytes.subspan(position - range.begin, piece.size));
    });
    return differs;
}

void SomeIpRows::abandon(const Key& /*key*/, Transfer& transfer) const
{
    if (transfer.echo)
        return;
    transfer.record.holes = transfer.message.pieces().holes();
    m_writer.observer.onBrokenMessage(transfer.record);
}

} // namespace reprowire::index
