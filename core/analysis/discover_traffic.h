#pragma once

#include "core/index/observer.h"

namespace reprowire::analysis {

/// The GUID prefix of a participant of Discover starts with these bytes: an unknown vendor, and "RWDISC".
constexpr u64 discoverPrefix = 0x0000'5257'4449'5343;
/// Servers ignore the TTL of a Find, so this value can mark the wildcard Find of Discover.
constexpr u32 discoverFindTtl = 0x525744;

inline bool isOfDiscover(const rtps::GuidPrefix& prefix)
{
    return prefix.high == discoverPrefix;
}

/// Recognizes what Discover has sent, received or added. These frames say what exists. They say nothing about how the
/// user's system works, or about which traffic the capture sees.
class DiscoverTraffic {
public:
    explicit DiscoverTraffic(const index::Store& store) : m_store(store) {}

    /// Call this for every frame, in order.
    bool includes(const index::FrameContext& frame)
    {
        const ByteView payload = frame.packet.payload;
        const bool mayBeOurs = mayBeFind(payload) || hasOwnPrefix(payload);
        return (mayBeOurs || m_hasSigns || m_interfaceCount != m_store.interfaces.size()) && examine(frame);
    }
    /// The frames that were not captured; see `capture::AddedFrame`.
    u32 addedFrames() const { return m_addedFrames; }

private:
    static bool mayBeFind(ByteView payload)
    {
        // An SD message with one entry and no option has this size.
        constexpr std::size_t findSize = 44;
        return payload.size() == findSize &&
               load<u16>(payload.data(), ByteOrder::Big) == reprowire::someip::discoveryService;
    }
    static bool hasOwnPrefix(ByteView payload)
    {
        constexpr std::size_t prefixOffset = 8;
        return payload.size() >= 2 * prefixOffset &&
               load<u64>(&payload[prefixOffset], ByteOrder::Big) == discoverPrefix;
    }
    bool examine(const index::FrameContext& frame);

    const index::Store& m_store;
    u32 m_interfaceCount = 0;
    std::vector<u32> m_addedInterfaces;
    /// The sockets from which Discover has sent, as long as nothing else has been sent from them.
    std::vector<net::Endpoint> m_sockets;
    /// One of the two lists has an entry.
    bool m_hasSigns = false;
    u32 m_addedFrames = 0;
};

} // namespace reprowire::analysis
