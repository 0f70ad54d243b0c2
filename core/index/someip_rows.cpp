#include "core/index/someip_rows.h"

#include "core/index/prefetch.h"
#include "core/net/fragments.h"

namespace reprowire::index {

Confidence SomeIpRows::recognize(ByteView datagram, std::size_t missing)
{
    if (datagram.size() < someip::headerSize)
        return Confidence::TooShort;
    switch (someip::judgeDatagram(datagram, missing)) {
    case someip::Resemblance::Clear: return Confidence::Certain;
    case someip::Resemblance::Flawed: return Confidence::Flawed;
    case someip::Resemblance::None: break;
    }
    return Confidence::None;
}

bool SomeIpRows::walkAhead(ByteView datagram, std::vector<Part>& parts, bool /*keepsAll*/)
{
    return someip::appendMessages(datagram, parts);
}

void SomeIpRows::add(const net::Located& messages, std::size_t missing)
{
    for (ByteView rest = messages.bytes; !rest.empty();)
        rest = rest.subspan(addFirst(messages.part(rest), missing));
}

void SomeIpRows::addWalked(const net::Located& datagram, std::span<const someip::Message> messages)
{
    for (const someip::Message& message : messages) {
        prefetchLater(message);
        // Most datagrams have one message, so they need no `Located::part`. That call copies `datagram`, and the
        // processor can make the copy only after all earlier writes have ended.
        std::optional<net::Located> part;
        addMessage(message, messages.size() == 1 ? datagram : part.emplace(datagram.part(message.bytes)), 0, {});
    }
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
        announceEndpoints(*message.discovery);
    m_writer.observer.onSomeIp(m_writer.context, message, valid);
    if (valid && !message.segment)
        pairWithRequest(message.header);
    m_writer.notePart(message);
    m_writer.add(protocol, located, missing, brokenRule);
    if (message.segment && valid && !message.cut)
        addSegment(message, located);
    else if (message.segment && message.cut)
        m_transfers.at(Key{m_writer.context.flowId, message.header}, std::bind_front(&SomeIpRows::abandon, this)) =
            Transfer{.record = {.lastTime = m_writer.context.time}, .hasCutSegment = true};
}

void SomeIpRows::pairWithRequest(const someip::Header& header)
{
    using enum someip::MessageType;
    constexpr qsizetype mostUnanswered = 1'000'000;
    const someip::MessageType kind = header.kind();
    if (kind != Request && kind != Response && kind != Error)
        return;
    const FrameContext& context = m_writer.context;
    const CallId call{m_writer.store.conversations[context.flowId],
                      u64{header.service} << 48 | u64{header.method} << 32 | u64{header.client} << 16 | header.session};
    if (kind == Request) {
        if (m_earlierRequests.size() == mostUnanswered)
            m_earlierRequests.clear();
        if (const auto earlier = std::exchange(m_latestRequest, std::pair(call, context.row)))
            m_earlierRequests.insert(earlier->first, earlier->second);
    } else if (m_latestRequest && m_latestRequest->first == call) {
        m_writer.store.answers.push({context.row, m_latestRequest->second});
        m_latestRequest.reset();
    } else if (const auto earlier = m_earlierRequests.constFind(call); earlier != m_earlierRequests.cend()) {
        m_writer.store.answers.push({context.row, *earlier});
        m_earlierRequests.erase(earlier);
    }
}

[[gnu::noinline]] void SomeIpRows::announceEndpoints(const someip::Discovery& discovery)
{
    for (const someip::Entry& entry : discovery.entries) {
        if (entry.service == someip::foreignService || entry.action() == someip::EntryAction::Find)
            continue;
        for (const someip::Option* option : discovery.optionsOf(entry)) {
            if (option->hasAddress())
                m_writer.recognizer.announce(option->endpoint, option->transport, protocol);
        }
    }
}

void SomeIpRows::addSegment(const someip::Message& message, const net::Located& located)
{
    constexpr std::size_t mostEvidence = 64;
    const FrameContext& context = m_writer.context;
    const someip::Header& header = message.header;
    const someip::Segment segment = message.segment.value_or(someip::Segment{});
    const Key key{context.flowId, header};
    Transfer& transfer = m_transfers.at(key, std::bind_front(&SomeIpRows::abandon, this));
    BrokenMessage& record = transfer.record;
    transfer.wasCompleted = transfer.wasCompleted && context.time - record.lastTime <= net::longestCopyDelay;
    if (record.rows.empty())
        record = {.header = header, .flowId = context.flowId, .firstTime = context.time};
    record.lastTime = context.time;
    if (record.rows.size() < mostEvidence)
        record.rows.push_back(context.row - 1);

    const net::ByteRange range{segment.offset, segment.offset + message.payload.size()};
    if (record.conflicts.size() < mostEvidence && contradicts(transfer, range, message.payload))
        record.conflicts.push_back(range);
    const std::optional<net::Extents> extents = transfer.message.add(message, located, m_writer.overlap);
    if (!extents)
        return;

    if (!record.conflicts.empty())
        m_writer.observer.onBrokenMessage(record);
    transfer = {.record = {.lastTime = context.time}, .wasCompleted = true};
    addWhole(*extents);
}

void SomeIpRows::addWhole(const net::Extents& extents)
{
    FrameContext context = m_writer.context;
    context.reassembled = true;
    m_writer.load(extents, m_buffer);
    someip::makeWhole(m_buffer);
    wire::Cursor cursor(m_buffer);
    const someip::Message message = someip::walkMessage(cursor);
    m_writer.observer.onSomeIp(context, message, cursor.errorCount() == 0);
    pairWithRequest(message.header);
    m_writer.notePart(message);
    m_writer.add({.frame = context.frame,
                  .flow = context.flowId,
                  .assembly = m_writer.assemble(Assembly::Kind::Segments, extents),
                  .size = static_cast<u32>(m_buffer.size()),
                  .protocol = protocol},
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
    if (transfer.wasCompleted || transfer.hasCutSegment)
        return;
    transfer.record.holes = transfer.message.pieces().holes();
    m_writer.observer.onBrokenMessage(transfer.record);
}

} // namespace reprowire::index
