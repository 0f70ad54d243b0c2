#include "core/transmit/frame_layout.h"

#include "core/net/computed.h"

namespace reprowire::transmit {

FrameLayout::FrameLayout(ByteView frame)
{
    wire::Cursor network(frame);
    net::walkFrame(network, net::ethernetLink, packet);
    if (!packet.isIp || packet.payload.empty())
        return;
    // Only VLAN tags lie between the addresses and the EtherType.
    for (ip = 14; ip < frame.size() && load<u16>(&frame[ip - 2], ByteOrder::Big) != packet.etherType;)
        ip += 4;
    payload = transport = static_cast<std::size_t>(packet.payload.data() - frame.data());
    if (packet.fragment)
        return;
    wire::Cursor segment(packet.payload);
    net::walkTransport(segment, packet);
    if (hasTransport())
        payload = transport + (isTcp() ? (frame[transport + 12] >> 4) * 4U : 8U);
}

void FrameLayout::updateIpHeader(Bytes& frame) const
{
    constexpr std::size_t ipv6HeaderSize = 40;
    if (!isV4())
        return storeBigEndian(frame, ip + 4, static_cast<u16>(frame.size() - ip - ipv6HeaderSize));
    storeBigEndian(frame, ip + 2, static_cast<u16>(frame.size() - ip));
    storeBigEndian(frame, ip + 10, u16{0});
    storeBigEndian(frame, ip + 10, internetChecksum(clip(frame, ip, transport - ip)));
}

void FrameLayout::updateHeaders(Bytes& frame) const
{
    updateIpHeader(frame);
    const std::size_t length = frame.size() - transport;
    if (!isTcp())
        storeBigEndian(frame, transport + 4, static_cast<u16>(length));
    storeBigEndian(frame, checksumOffset(), u16{0});
    const ByteView addresses = isV4() ? clip(frame, ip + 12, 8) : clip(frame, ip + 8, 32);
    const u16 checksum = internetChecksum(clip(frame, transport), net::sumOf(addresses) + length + packet.ipProtocol);
    // In UDP, a checksum of 0 means that the sender has computed none.
    storeBigEndian(frame, checksumOffset(), checksum == 0 && !isTcp() ? u16{UINT16_MAX} : checksum);
}

u16 internetChecksum(ByteView bytes, u64 sum)
{
    return static_cast<u16>(net::checksumFrom(sum + net::sumOf(bytes)));
}

} // namespace reprowire::transmit
