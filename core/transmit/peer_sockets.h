#pragma once

#include "core/transmit/system_stack.h"

namespace reprowire::transmit {

class EthernetSegment;
struct HostSettings;

/// All TCP/IP stacks that the peers of one run use.
class PeerSockets {
public:
    explicit PeerSockets(TrafficLog& trafficLog);
    ~PeerSockets();

    IpStack& system() { return m_system; }
    /// Starts a host of its own, unless an earlier peer has started the same one.
    Result<IpStack*> ownHost(const std::string& interface, const HostSettings& settings, const std::string& peerName);
    /// Records a failure to send that does not end the run.
    void logSendError(const std::string& error) { m_trafficLog.addSendError(error); }

    void addPollRequests(std::vector<PollRequest>& requests) const;
    /// Gives the owners what has arrived, and sends what is queued.
    Result<> serve();
    /// When `serve` has more to do although no socket is ready, on the steady clock.
    Nanoseconds due() const;
    /// A destination for which bytes are still queued, if there is one.
    std::optional<net::Endpoint> slowReceiver() const;

private:
    TrafficLog& m_trafficLog;
    SystemStack m_system;
    std::vector<std::unique_ptr<EthernetSegment>> m_segments;
};

} // namespace reprowire::transmit
