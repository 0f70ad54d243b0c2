#include "core/net/fragments.h"

namespace reprowire::net {

std::optional<Fragments::Datagram> Fragments::add(const Packet& packet, Extents payload, u32 interface,
                                                  Nanoseconds time)
{
    const Fragment fragment = packet.fragment.value_or(Fragment{});
    const Key key{fragment.id, packet.flow.source.address, packet.flow.destination.address, interface,
                  packet.vlan, packet.ipProtocol};
    PartialDatagram& entry = m_pending.at(key, std::bind_front(&Fragments::abandon, this));
    entry.wasCompleted = entry.wasCompleted && time - entry.lastTime <= longestCopyDelay;
    entry.lastTime = time;
    const auto missing = static_cast<u32>(std::min<std::size_t>(packet.missing, UINT16_MAX));
    if (missing > 0) {
        entry.firstCut = std::min<u64>(entry.firstCut, fragment.offset + packet.payload.size());
        payload.resize(std::max<std::size_t>(payload.size(), 1));
        payload.back().size += missing;
    }
    entry.pieces.add(fragment.offset, payload);
    if (!fragment.more)
        entry.pieces.setSize(fragment.offset + packet.payload.size() + missing);
    if (!entry.pieces.isComplete())
        return std::nullopt;

    const u64 size = entry.pieces.size().value_or(0);
    const u64 kept = std::min(size, entry.firstCut);
    Datagram datagram{entry.pieces.extents({0, kept}), size - kept};
    entry = {.pieces = {}, .lastTime = time, .wasCompleted = true};
    return datagram;
}

void Fragments::expire(Nanoseconds now)
{
    constexpr Nanoseconds timeout = 30 * second; // as in Linux
    m_pending.expire([&](const PartialDatagram& entry) { return now - timeout > entry.lastTime; },
                     std::bind_front(&Fragments::abandon, this));
}

void Fragments::abandon(const Key& key, const PartialDatagram& entry) const
{
    if (!entry.wasCompleted)
        m_lost({key.source, key.destination, key.id, key.protocol, entry.lastTime, entry.pieces});
}

} // namespace reprowire::net
