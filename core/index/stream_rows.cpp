#include "core/index/stream_rows.h"

namespace reprowire::index {

void StreamRows::add(const net::Located& segment)
{
    const net::Packet& packet = m_writer.context.packet;
    const std::optional<Protocol> forced = m_writer.recognizer.ruleFor(packet.flow);
    const bool isOtherProtocol = forced ? *forced == Protocol::Other : packet.dissector != nullptr;
    if (isOtherProtocol || (segment.bytes.empty() && !packet.tcp.syn))
        return;
    StreamState& stream = m_streams.at(m_writer.context.flowId, [](u32, const StreamState&) {});
    if (packet.tcp.syn)
        stream.protocol = Protocol::Other;
    m_expected = forced.value_or(stream.protocol);
    if (!isExpected())
        m_expected = m_writer.recognizer.announcedFor(packet.flow);
    stream.bytes.add(packet.tcp, segment, packet.missing, *this);
    stream.protocol = m_expected;
}

net::Framer::Probe StreamRows::probe(ByteView head, bool atBoundary) const
{
    return ProtocolTable::probeStream(m_expected, head, atBoundary && isExpected());
}

std::size_t StreamRows::skip(ByteView bytes) const
{
    std::size_t count = 0;
    while (count < bytes.size() && !ProtocolTable::mayStartMessage(bytes.subspan(count)))
        ++count;
    return count;
}

ByteView StreamRows::load(net::ExtentView extents)
{
    m_writer.load(extents, m_buffer);
    return m_buffer;
}

void StreamRows::deliver(const net::Located& message, std::size_t missing)
{
    if (!isExpected())
        m_expected = ProtocolTable::protocolOfStream(clip(message.bytes, 0, headSize));
    m_protocols.add(m_expected, message, missing);
}

} // namespace reprowire::index
