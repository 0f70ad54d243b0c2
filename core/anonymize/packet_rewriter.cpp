#include "core/anonymize/packet_rewriter.h"

#include "core/net/computed.h"

#include <zlib.h>

namespace reprowire::anonymize {

namespace {

constexpr std::size_t checksumSize = 2;

/// The field must still be zero in `bytes.out`.
void putChecksum(const Rewrite& bytes, std::size_t offset, u64 pseudoHeader, bool isWrong)
{
    const u64 checksum = net::checksumFrom(pseudoHeader + net::sumOf(bytes.out)) ^ (isWrong ? 0x0100 : 0);
    // Both values mean zero in this sum, but for UDP a 0 means that there is no checksum.
    bytes.part(offset, checksumSize).putNumber(checksum == 0 && pseudoHeader != 0 ? UINT16_MAX : checksum);
}

} // namespace

bool PacketRewriter::understands(const net::Dissector& dissector)
{
    return dissector.controlMessageOf || dissector.encapsulation;
}

net::Packet PacketRewriter::rewriteHeaders(const Rewrite& frame, u16 linkType, std::size_t missing)
{
    constexpr std::size_t macSize = 6;
    FieldRewriter rewriter(m_pseudonyms, frame);
    wire::Cursor cursor(frame.in, &rewriter, missing);
    net::Packet packet;
    net::walkFrame(cursor, linkType, packet);
    updateIpChecksum(rewriter, frame.part(0, cursor.position()));
    if (const net::IpAddress& group = packet.flow.destination.address; rewriter.groupMacOffset && group.isMulticast())
        frame.part(*rewriter.groupMacOffset, macSize).putNumber(net::macOfGroup(m_pseudonyms.addresses.of(group)));
    return packet;
}

void PacketRewriter::updateIpChecksum(const FieldRewriter& rewriter, const Rewrite& headers)
{
    if (!rewriter.checksum || !rewriter.ipOffset)
        return;
    const Rewrite header = headers.part(*rewriter.ipOffset);
    const std::size_t offset = rewriter.checksum->offset - *rewriter.ipOffset;
    // A host leaves the checksum 0 for its interface to fill in.
    const bool isOffloaded = load<u16>(&header.in[offset], ByteOrder::Big) == 0;
    putChecksum(header, offset, 0, !isOffloaded && net::checksumFrom(net::sumOf(header.in)) != 0);
}

void PacketRewriter::updateChecksum(const net::Packet& packet, const Rewrite& segment, std::size_t offset)
{
    constexpr u8 icmpv6 = 58;
    const net::Flow& flow = packet.flow;
    const u16 original = load<u16>(&segment.in[offset], ByteOrder::Big);
    if (flow.transport == net::Transport::Udp && original == 0)
        return;
    const bool hasPseudoHeader = flow.transport != net::Transport::None || packet.ipProtocol == icmpv6;
    const auto pseudoHeaderOf = [&](const net::IpAddress& source, const net::IpAddress& destination) -> u64 {
        return hasPseudoHeader ? net::pseudoHeaderSum(source, destination, packet.ipProtocol, segment.in.size()) : 0;
    };
    const u64 before = pseudoHeaderOf(flow.source.address, flow.destination.address);
    const bool isWrong = packet.missing == 0 && net::checksumFrom(before + net::sumOf(segment.in)) != 0 &&
                         !net::isOffloadedChecksum(original, before, segment.in.size());
    AddressPseudonyms& addresses = m_pseudonyms.addresses;
    putChecksum(segment, offset,
                pseudoHeaderOf(addresses.of(flow.source.address), addresses.of(flow.destination.address)), isWrong);
}

void PacketRewriter::updateCheckSequence(const Rewrite& frame)
{
    const std::size_t size = net::withoutCheckSequence(frame.in).size();
    if (size < frame.in.size())
        frame.part(size).putNumber(crc32_z(0, frame.out.data(), size), ByteOrder::Little);
}

void PacketRewriter::rewritePayload(net::Packet packet, const Rewrite& bytes, Payload payload)
{
    // After a broken IP header, the payload still starts with that header and its addresses.
    if (!packet.isIp && (packet.etherType == net::etherTypeIpv4 || packet.etherType == net::etherTypeIpv6))
        return;
    FieldRewriter rewriter(m_pseudonyms, bytes);
    wire::Cursor cursor(bytes.in, &rewriter, packet.missing);
    packet.payload = bytes.in;
    if (packet.isIp)
        net::walkTransport(cursor, packet);
    const bool hasTransport = packet.flow.transport != net::Transport::None;
    if (cursor.position() > 0 && !hasTransport)
        return;
    const Rewrite content = bytes.part(packet.payload);
    std::optional<FieldRewriter::PlacedField> checksum = rewriter.checksum;

    const net::Dissector* dissector = net::boundDissector(packet);
    if (dissector && understands(*dissector) && payload != Payload::Quote)
        checksum = rewriteOtherProtocol(*dissector, packet, content);
    else if (payload == Payload::Copied)
        content.copy();
    else if (payload != Payload::Written && packet.flow.transport == net::Transport::Udp)
        m_messages.rewriteStartOfDatagram(content, packet.missing);
    else if (payload == Payload::Written && packet.flow.transport == net::Transport::Tcp)
        completeSegment(packet, content);
    if (checksum)
        updateChecksum(packet, bytes.part(0, cursor.position() + content.in.size()), checksum->offset);
}

std::optional<FieldRewriter::PlacedField> PacketRewriter::rewriteOtherProtocol(const net::Dissector& dissector,
                                                                               net::Packet packet, const Rewrite& bytes)
{
    FieldRewriter rewriter(m_pseudonyms, bytes);
    wire::Cursor cursor(bytes.in, &rewriter, packet.missing);
    dissector.walk(cursor, packet);
    const std::vector<net::InnerFrame> frames =
        dissector.encapsulation ? dissector.encapsulation->framesIn(packet) : std::vector<net::InnerFrame>();
    for (const net::InnerFrame& inner : frames) {
        wire::Cursor headers(bytes.in.first(net::Located{bytes.in}.part(inner.data).skip), &rewriter);
        dissector.encapsulation->walkHeaders(headers);
        updateCheckSequence(bytes.part(inner.data));
    }
    if (rewriter.ipOffset)
        rewriteQuote(packet.etherType, bytes.part(*rewriter.ipOffset));
    else if (frames.empty())
        m_pseudonyms.noteZeroed(dissector.name, cursor.unread());
    return rewriter.checksum;
}

void PacketRewriter::rewriteQuote(u16 etherType, const Rewrite& quote)
{
    // The walk of ICMP ends after the ports, but other programs also show the lengths and the start of the message.
    FieldRewriter rewriter(m_pseudonyms, quote);
    wire::Cursor cursor(quote.in, &rewriter, UINT16_MAX);
    net::Packet packet{.etherType = etherType};
    net::walkIp(cursor, packet);
    updateIpChecksum(rewriter, quote.part(0, cursor.position()));
    if (!packet.fragment || packet.fragment->offset == 0) {
        packet.missing += packet.fragment ? UINT16_MAX : 0;
        rewritePayload(packet, quote.part(packet.payload), Payload::Quote);
    }
}

void PacketRewriter::completeSegment(const net::Packet& packet, const Rewrite& payload)
{
    constexpr std::size_t mostConnections = 1024;
    constexpr std::size_t longestHistory = 4 << 20;
    if (packet.tcp.syn)
        m_histories.erase(packet.flow);
    if (payload.in.empty())
        return;
    m_messages.rewriteStartOfSegment(payload);
    if (m_histories.size() == mostConnections && !m_histories.contains(packet.flow))
        m_histories.clear();
    const u32 sequence = packet.tcp.sequence;
    TcpHistory& history = m_histories.try_emplace(packet.flow, TcpHistory{.end = sequence}).first->second;
    const auto distance = [](u32 from, u32 to) { return i64{static_cast<i32>(to - from)}; };

    // A row has only the first copy of each byte. A retransmission must repeat what that copy has become.
    if (distance(sequence, history.end) > 0) {
        for (const Segment& earlier : history.segments) {
            const i64 start = distance(sequence, earlier.sequence);
            const ByteView bytes = clip(earlier.bytes, static_cast<std::size_t>(std::max<i64>(-start, 0)));
            const Rewrite target = payload.part(static_cast<std::size_t>(std::max<i64>(start, 0)), bytes.size());
            std::ranges::transform(target.out, bytes, target.out.begin(),
                                   [](u8 own, u8 old) { return own ? own : old; });
        }
    }
    if (const auto end = static_cast<u32>(sequence + payload.in.size()); distance(history.end, end) > 0)
        history.end = end;
    history.segments.push_back({sequence, {payload.out.begin(), payload.out.end()}});
    for (history.size += payload.in.size(); history.size > longestHistory; history.segments.pop_front())
        history.size -= history.segments.front().bytes.size();
}

} // namespace reprowire::anonymize
