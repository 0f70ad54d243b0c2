#pragma once

#include "core/transmit/bridge/bridged_packet.h"
#include "core/transmit/host/ip_reassembler.h"

namespace reprowire::transmit {

/// Collects the IP fragments that arrive on one side of a bridge, because a fault needs the whole datagram.
class FragmentBuffer {
public:
    /// Gets a datagram, or each single fragment of one that cannot be put together. `wasHeld` is false if the caller
    /// has forwarded the fragments already.
    using Visitor = std::function<void(std::shared_ptr<const BridgedPacket> packet, bool wasHeld)>;

    FragmentBuffer(const BridgeSide& side, Visitor visit) : m_side(side), m_visit(std::move(visit)) {}

    /// Returns false if the caller must forward the fragment. For each datagram, the first call's `holds` decides.
    bool add(ByteView frame, const net::Packet& packet, bool holds, Nanoseconds now);
    /// Gives up the datagrams whose other fragments have not come in time.
    void expire(Nanoseconds now);

private:
    /// The source, the destination, the id, the protocol and the VLAN.
    using Key = std::tuple<net::IpAddress, net::IpAddress, u32, u8, u16>;
    struct PartialDatagram {
        std::vector<Bytes> frames;
        IpReassembler reassembler;
        Nanoseconds lastTime = 0;
        bool isHeld = false;
    };

    void giveUp(const Key& key, const PartialDatagram& datagram) const;

    const BridgeSide& m_side;
    Visitor m_visit;
    net::Pending<Key, PartialDatagram> m_pending{256};
};

} // namespace reprowire::transmit
