#pragma once

#include "core/net/packet.h"
#include "core/net/reassembly.h"

#include <functional>

namespace reprowire::net {

/// An IP datagram of which some fragment never came.
struct LostDatagram {
    IpAddress source;
    IpAddress destination;
    u32 id = 0;
    u8 protocol = 0;
    Nanoseconds lastTime = 0;
    const Reassembly& pieces;
};

/// Reassembles IPv4 and IPv6 fragments.
class Fragments {
public:
    using Lost = std::function<void(const LostDatagram&)>;
    explicit Fragments(Lost lost) : m_lost(std::move(lost)) {}

    struct Datagram {
        Extents extents;
        /// Bytes after the extents that a snap length cut off.
        std::size_t missing = 0;
    };
    /// Gives the datagram's payload if this fragment completes it.
    std::optional<Datagram> add(const Packet& packet, Extent payload, u32 interface, Nanoseconds time);
    /// Gives up datagrams that have waited too long by that time.
    void expire(Nanoseconds now);

private:
    struct Key {
        IpAddress source;
        IpAddress destination;
        u32 id;
        u32 interface;
        u16 vlan;
        u8 protocol;
        auto operator<=>(const Key&) const = default;
    };
    struct Entry {
        Reassembly pieces;
        Nanoseconds lastTime = 0;
        u64 firstCut = UINT64_MAX;
        /// The datagram has been completed once, so what follows are second copies, as from a mirror port.
        bool echo = false;
    };
    void abandon(const Key& key, const Entry& entry) const;

    Lost m_lost;
    /// Well below 65,536, so that a stale fragment is gone before its id comes round again.
    Pending<Key, Entry> m_pending{4096};
};

} // namespace reprowire::net
