#include "core/transmit/bridge/fragment_buffer.h"

namespace reprowire::transmit {

bool FragmentBuffer::add(ByteView frame, const net::Packet& packet, bool holds, Nanoseconds now)
{
    // With the smallest MTU of IPv4 in use, 576, a datagram has 120 fragments.
    constexpr std::size_t mostFragments = 256;
    const Key key(packet.flow.source.address, packet.flow.destination.address,
                  packet.fragment.value_or(net::Fragment()).id, packet.ipProtocol, packet.vlan);
    PartialDatagram& datagram = m_pending.at(key, std::bind_front(&FragmentBuffer::giveUp, this));
    if (datagram.frames.empty())
        datagram.isHeld = holds;
    datagram.lastTime = now;
    datagram.frames.emplace_back(frame.begin(), frame.end());
    const bool isHeld = datagram.isHeld;
    const std::optional<Bytes> payload = datagram.reassembler.add(packet, now);
    if (!payload && datagram.frames.size() < mostFragments)
        return isHeld;
    if (const auto whole = payload ? BridgedPacket::reassembled(m_side, datagram.frames, *payload) : nullptr)
        m_visit(whole, isHeld);
    else
        giveUp(key, datagram);
    m_pending.erase(key);
    return isHeld;
}

void FragmentBuffer::expire(Nanoseconds now)
{
    constexpr Nanoseconds timeout = 100 * millisecond;
    m_pending.expire([&](const PartialDatagram& datagram) { return now - timeout > datagram.lastTime; },
                     std::bind_front(&FragmentBuffer::giveUp, this));
}

void FragmentBuffer::giveUp(const Key& /*key*/, const PartialDatagram& datagram) const
{
    for (const Bytes& frame : datagram.frames)
        m_visit(std::make_shared<BridgedPacket>(m_side, frame), datagram.isHeld);
}

} // namespace reprowire::transmit
