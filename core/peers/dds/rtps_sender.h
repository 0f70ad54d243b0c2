#pragma once

#include "core/peers/peer.h"
#include "core/rtps/building.h"

namespace reprowire::peers::dds {

/// Sends the RTPS messages of one participant, from its one UDP port.
class RtpsSender {
public:
    RtpsSender(Network& network, const rtps::GuidPrefix& ownPrefix, u16 port)
        : prefix(ownPrefix), m_network(network), m_port(port)
    {
    }

    /// Sends the submessages in one message. If `destination` is known, an INFO_DST comes first.
    void send(const net::Endpoint& locator, const rtps::GuidPrefix& destination, wire::Nodes submessages) const;
    void send(const net::Endpoint& locator, Bytes message) const;
    net::Endpoint ownLocator() const { return {m_network.address(), m_port}; }
    Network& network() const { return m_network; }

    const rtps::GuidPrefix prefix;

private:
    Network& m_network;
    u16 m_port;
};

/// Whether a reader sends this kind of submessage to a writer.
inline bool isSentByReader(rtps::Kind kind)
{
    return kind == rtps::Kind::AckNack || kind == rtps::Kind::NackFrag;
}

} // namespace reprowire::peers::dds
