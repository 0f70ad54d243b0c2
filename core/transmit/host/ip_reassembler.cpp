#include "core/transmit/host/ip_reassembler.h"

namespace reprowire::transmit {

std::optional<Bytes> IpReassembler::add(const net::Packet& fragment, Nanoseconds now)
{
    // A fast sender uses an id again after a few seconds, and a stale fragment would then corrupt its datagram.
    constexpr Nanoseconds timeout = 2 * second;
    const auto giveUp = [](const Key& /*key*/, const PartialDatagram& /*datagram*/) {};
    m_pending.expire([&](const PartialDatagram& old) { return now - old.lastTime > timeout; }, giveUp);

    const net::Fragment place = fragment.fragment.value_or(net::Fragment());
    const std::size_t end = place.offset + fragment.payload.size();
    const Key key(fragment.flow.source.address, fragment.flow.destination.address, place.id, fragment.ipProtocol);
    PartialDatagram& datagram = m_pending.at(key, giveUp);
    datagram.lastTime = now;
    const net::Extent kept = datagram.bytes.keep(fragment.payload);
    datagram.pieces.add(place.offset, {&kept, 1});
    if (!place.more)
        datagram.pieces.setSize(end);

    std::optional<Bytes> payload;
    if (datagram.pieces.isComplete())
        payload = datagram.bytes.load(datagram.pieces.extents());
    // Repeated fragments must not fill the memory.
    if (payload || datagram.bytes.size() > 4 * std::size_t{UINT16_MAX})
        m_pending.erase(key);
    return payload;
}

} // namespace reprowire::transmit
