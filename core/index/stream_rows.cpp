#include "core/index/stream_rows.h"

#include "core/rtps/tcp_framing.h"
#include "core/someip/recognition.h"

namespace reprowire::index {

void StreamRows::add(const net::Located& segment)
{
    const FrameContext& place = m_writer.place;
    const std::optional<Protocol> forced = m_recognizer.ruleFor(place.flow());
    if (forced == Protocol::Other || (segment.bytes.empty() && !place.packet.tcp.syn))
        return;
    Stream& stream = m_streams.at(place.flowId, [](u32, const Stream&) {});
    if (place.packet.tcp.syn)
        stream.protocol = Protocol::Other;
    m_expected = forced.value_or(stream.protocol);
    if (!isExpected() && m_recognizer.isAnnounced(place.flow()))
        m_expected = Protocol::SomeIp;
    stream.bytes.add(place.packet.tcp, segment, place.packet.missing, *this);
    stream.protocol = m_expected;
}

net::Framer::Probe StreamRows::probe(ByteView head, bool atBoundary) const
{
    if (m_expected != Protocol::SomeIp) {
        if (const Probe found = rtps::probeStream(head); found.verdict != Verdict::No || m_expected == Protocol::Rtps)
            return found;
    }
    return someip::probeStream(head, atBoundary && isExpected());
}

std::size_t StreamRows::skip(ByteView bytes) const
{
    std::size_t count = 0;
    while (count < bytes.size() && bytes[count] != 'R' && !someip::mayStartHeader(bytes.subspan(count)))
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
        m_expected = rtps::probeStream(clip(message.bytes, 0, headSize)).found() ? Protocol::Rtps : Protocol::SomeIp;
    if (m_expected == Protocol::Rtps)
        m_rtps.add(message, missing);
    else
        m_someIp.add(message, missing);
}

} // namespace reprowire::index
