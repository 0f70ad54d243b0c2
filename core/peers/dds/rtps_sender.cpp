#include "core/peers/dds/rtps_sender.h"

#include <utility>

namespace reprowire::peers::dds {

void RtpsSender::send(const net::Endpoint& locator, const rtps::GuidPrefix& destination, wire::Nodes submessages) const
{
    if (destination.isKnown())
        submessages.insert(submessages.begin(), rtps::makeInfoDestination(destination));
    send(locator, orThrow(rtps::makeMessage(prefix, submessages)));
}

void RtpsSender::send(const net::Endpoint& locator, Bytes message) const
{
    m_network.send({ownLocator(), locator, net::Transport::Udp}, std::move(message));
}

} // namespace reprowire::peers::dds
