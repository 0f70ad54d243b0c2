#pragma once

#include "core/transmit/ethernet_port.h"
#include "core/transmit/host/own_host.h"

namespace reprowire::transmit {

/// Connects the hosts of their own on one interface with the wire, and with each other. The traffic log gets the frames
/// that they send and those that concern them.
class EthernetSegment final : public OwnHost::Link {
public:
    EthernetSegment(std::string interface, std::unique_ptr<EthernetPort> port, TrafficLog& trafficLog);

    const std::string& interface() const { return m_interface; }
    const std::vector<std::unique_ptr<OwnHost>>& hosts() const { return m_hosts; }
    /// Starts a host, unless there is one with this address and VLAN.
    Result<OwnHost*> hostFor(const HostSettings& settings, const std::string& peerName);

    void addPollRequests(std::vector<platform::PollRequest>& requests) const { m_port->addPollRequests(requests); }
    /// Gives the hosts what has arrived, and lets them work.
    Result<> serve();

private:
    Result<> transmit(const OwnHost& host, ByteView frame, TrafficLog::OwnSender sender) override;
    Result<> flush() override;
    /// Returns true if the frame concerns a host other than its sender.
    bool distribute(ByteView frame, const OwnHost* sender);

    const std::string m_interface;
    const std::unique_ptr<EthernetPort> m_port;
    TrafficLog& m_trafficLog;
    std::vector<std::unique_ptr<OwnHost>> m_hosts;
    u64 m_droppedFrames = 0;
};

} // namespace reprowire::transmit
