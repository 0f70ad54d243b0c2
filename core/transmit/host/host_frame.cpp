#include "core/transmit/host/host_frame.h"

#include "core/net/dissector.h"

namespace reprowire::transmit {

namespace {

constexpr std::size_t tagOffset = 12;
constexpr std::size_t tagSize = 4;
constexpr u16 customerTag = 0x8100;

} // namespace

HostFrame::HostFrame(ByteView frame) : bytes(frame)
{
    wire::Cursor cursor(frame);
    net::walkFrame(cursor, net::ethernetLink, packet);
    while (clip(frame, tagOffset + tagCount * tagSize).size() >= 2 &&
           load<u16>(&frame[tagOffset + tagCount * tagSize], ByteOrder::Big) != packet.etherType)
        ++tagCount;
    if (packet.isIp && packet.fragment.value_or(net::Fragment()).offset == 0) {
        net::Packet transport = packet;
        wire::Cursor header(packet.payload);
        net::walkTransport(header, transport);
        packet.flow = transport.flow;
    }
    if (packet.flow.transport != net::Transport::None || packet.fragment)
        return;
    if (const net::Dissector* dissector = net::boundDissector(packet); dissector && dissector->controlMessageOf) {
        const net::ControlMessage message = dissector->controlMessageOf(packet);
        if (const auto* found = std::get_if<net::AddressResolution>(&message))
            resolution = *found;
    }
}

bool HostFrame::claims(const net::IpAddress& address) const
{
    return (packet.isIp && packet.flow.source.address == address) ||
           (resolution && (resolution->isRequest ? resolution->asker : resolution->target) == address);
}

Bytes HostFrame::withoutTag() const
{
    Bytes untagged;
    append(untagged, clip(bytes, 0, tagOffset));
    append(untagged, clip(bytes, tagOffset + tagCount * tagSize));
    return untagged;
}

Bytes withTag(ByteView frame, u16 vlan, u8 priority)
{
    Bytes tagged;
    append(tagged, clip(frame, 0, tagOffset));
    appendNumber(tagged, customerTag, 2, ByteOrder::Big);
    appendNumber(tagged, u64{priority} << 13 | vlan, 2, ByteOrder::Big);
    append(tagged, clip(frame, tagOffset));
    return tagged;
}

} // namespace reprowire::transmit
