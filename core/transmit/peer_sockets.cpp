#include "core/transmit/peer_sockets.h"

#include "core/transmit/host/ethernet_segment.h"

#include <algorithm>

namespace reprowire::transmit {

PeerSockets::PeerSockets(TrafficLog& trafficLog) : m_trafficLog(trafficLog), m_system(trafficLog) {}

PeerSockets::~PeerSockets() = default;

Result<IpStack*> PeerSockets::ownHost(const std::string& interface, const HostSettings& settings,
                                      const std::string& peerName)
{
    if (const auto known = std::ranges::find(m_segments, interface, &EthernetSegment::interface);
        known != m_segments.end())
        return (*known)->hostFor(settings, peerName);
    return EthernetPort::open(interface).and_then([&](std::unique_ptr<EthernetPort> port) {
        m_segments.push_back(std::make_unique<EthernetSegment>(interface, std::move(port), m_trafficLog));
        return m_segments.back()->hostFor(settings, peerName);
    });
}

void PeerSockets::addPollRequests(std::vector<PollRequest>& requests) const
{
    m_system.addPollRequests(requests);
    for (const std::unique_ptr<EthernetSegment>& segment : m_segments)
        segment->addPollRequests(requests);
}

Result<> PeerSockets::serve()
{
    Result<> served = m_system.serve();
    for (auto segment = m_segments.begin(); served && segment != m_segments.end(); ++segment)
        served = (*segment)->serve();
    return served;
}

Nanoseconds PeerSockets::due() const
{
    Nanoseconds next = INT64_MAX;
    for (const std::unique_ptr<EthernetSegment>& segment : m_segments) {
        for (const std::unique_ptr<OwnHost>& host : segment->hosts())
            next = std::min(next, host->due());
    }
    return next;
}

std::optional<net::Endpoint> PeerSockets::slowReceiver() const
{
    for (const std::unique_ptr<EthernetSegment>& segment : m_segments) {
        for (const std::unique_ptr<OwnHost>& host : segment->hosts()) {
            if (const std::optional<net::Endpoint> slow = host->slowReceiver())
                return slow;
        }
    }
    return m_system.slowReceiver();
}

} // namespace reprowire::transmit
