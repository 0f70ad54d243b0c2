#pragma once

#include "core/analysis/network/state.h"

namespace reprowire::analysis::network {

/// Builds the `NetworkState` from the frames.
class NetworkTracker {
public:
    /// A unicast datagram of a known flow costs only a comparison.
    void add(const FrameContext& frame)
    {
        if (frame.flowId >= m_flows.size()) [[unlikely]]
            m_flows.resize(frame.flowId + 1);
        TrackedFlow& flow = m_flows[frame.flowId];
        if (!flow.isSettled || flow.link != linkKeyOf(frame.packet)) [[unlikely]]
            examine(frame, flow);
    }

    const NetworkState& state() const { return m_state; }

private:
    struct TrackedFlow {
        u64 link = 0;
        NetworkHost* host = nullptr;
        /// It is null unless the flow is multicast or ARP.
        LinkSender* sender = nullptr;
        /// It is null unless the flow is unicast UDP or TCP.
        Path* path = nullptr;
        u8 checkedChecksums = 0;
        /// Further frames with the same link addresses tell nothing new.
        bool isSettled = false;
        bool hasZeroWindow = false;
    };

    static u64 linkKeyOf(const net::Packet& packet)
    {
        return (u64{packet.vlan} << 48 | packet.sourceMac) + 3 * packet.destinationMac;
    }

    void examine(const FrameContext& frame, TrackedFlow& flow);
    void noteLink(const FrameContext& frame, TrackedFlow& flow);
    void addTcp(const FrameContext& frame, TrackedFlow& flow);
    void addResolution(const net::AddressResolution& resolution, const Moment& at);
    void addControlMessage(const FrameContext& frame, NetworkHost& sender);

    NetworkState m_state;
    std::vector<TrackedFlow> m_flows;
    /// The SYNs that have had no answer yet.
    std::map<net::Flow, Moment> m_openSyns;
    bool m_sawQuery = false;
};

} // namespace reprowire::analysis::network
