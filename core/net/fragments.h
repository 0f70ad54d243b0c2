#pragma once

#include "core/net/packet.h"
#include "core/net/reassembly.h"

#include <functional>

namespace reprowire::net {

/// An IP datagram of which at least one fragment never arrived.
struct LostDatagram {
    IpAddress source;
    IpAddress destination;
    u32 id = 0;
    u8 protocol = 0;
    Nanoseconds lastTime = 0;
    const Reassembly& pieces;
};

/// A mirror port makes its second copy of a frame within this time. A later piece with the same id starts a new
/// message.
constexpr Nanoseconds longestCopyDelay = 100 * millisecond;

/// Reassembles IPv4 and IPv6 fragments.
class Fragments {
public:
    using LostCallback = std::function<void(const LostDatagram&)>;
    explicit Fragments(LostCallback lost) : m_lost(std::move(lost)) {}

    struct Datagram {
        Extents extents;
        /// Bytes after the extents that a snap length cut off.
        std::size_t missing = 0;
    };
    /// Gives the datagram's payload if this fragment completes it.
    std::optional<Datagram> add(const Packet& packet, Extents payload, u32 interface, Nanoseconds time);
    /// Gives up datagrams that have waited too long by that time.
    void expire(Nanoseconds now);

private:
    struct Key {
        /// It comes first, because it decides most comparisons.
        u32 id;
        IpAddress source;
        IpAddress destination;
        u32 interface;
        u16 vlan;
        u8 protocol;
        auto operator<=>(const Key&) const = default;
    };
    struct PartialDatagram {
        Reassembly pieces;
        Nanoseconds lastTime = 0;
        /// The position of the first byte that a snap length cut off.
        u64 firstCut = UINT64_MAX;
        /// If so, any further fragments are second copies, as a mirror port makes them.
        bool wasCompleted = false;
    };
    void abandon(const Key& key, const PartialDatagram& entry) const;

    LostCallback m_lost;
    /// The capacity is well below 65,536, so that a stale fragment is gone before its id is used again.
    Pending<Key, PartialDatagram> m_pending{4096};
};

} // namespace reprowire::net
