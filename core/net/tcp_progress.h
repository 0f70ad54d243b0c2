#pragma once

#include "core/net/packet.h"

namespace reprowire::net {

/// Follows the sequence numbers of one direction of a TCP connection, to tell retransmissions from new segments.
class TcpProgress {
public:
    /// Returns true if the segment is a retransmission.
    bool add(const Packet& packet, Nanoseconds time)
    {
        // As in Wireshark, a segment that comes this soon after a later one was only overtaken.
        constexpr Nanoseconds reordering = 3 * millisecond;
        const TcpHeader& tcp = packet.tcp;
        const auto size = static_cast<u32>(packet.payload.size() + packet.missing);
        const u32 end = tcp.sequence + size + (tcp.syn || tcp.fin ? 1 : 0);
        if (end == tcp.sequence || tcp.reset)
            return false;
        const bool isNewConnection = tcp.syn && end != m_next;
        if (!m_next || isNewConnection || static_cast<i32>(tcp.sequence - *m_next) >= 0) {
            m_next = end;
            m_advanced = time;
            return false;
        }
        const bool isKeepAlive = size == 1 && end == m_next && !tcp.fin;
        if (static_cast<i32>(end - *m_next) > 0)
            m_next = end;
        return !isKeepAlive && time - m_advanced >= reordering;
    }

private:
    std::optional<u32> m_next;
    Nanoseconds m_advanced = 0;
};

} // namespace reprowire::net
