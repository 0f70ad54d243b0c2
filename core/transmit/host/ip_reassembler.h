#pragma once

#include "core/net/packet.h"
#include "core/net/reassembly.h"
#include "core/net/received_bytes.h"

namespace reprowire::transmit {

/// Reassembles the IP fragments that a host receives. The lwIP of Debian keeps only ten fragments, and a datagram of
/// Fast DDS has 45.
class IpReassembler {
public:
    /// Returns the datagram's payload if this fragment completes it.
    std::optional<Bytes> add(const net::Packet& fragment, Nanoseconds now);

private:
    /// The source, the destination, the id and the protocol.
    using Key = std::tuple<net::IpAddress, net::IpAddress, u32, u8>;
    struct PartialDatagram {
        net::Reassembly pieces;
        net::ReceivedBytes bytes;
        Nanoseconds lastTime = 0;
    };

    net::Pending<Key, PartialDatagram> m_pending{256};
};

} // namespace reprowire::transmit
