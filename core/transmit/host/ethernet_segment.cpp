#include "core/transmit/host/ethernet_segment.h"

#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::transmit {

EthernetSegment::EthernetSegment(std::string interface, std::unique_ptr<EthernetPort> port, TrafficLog& trafficLog)
    : m_interface(std::move(interface)), m_port(std::move(port)), m_trafficLog(trafficLog)
{
}

Result<OwnHost*> EthernetSegment::hostFor(const HostSettings& settings, const std::string& peerName)
{
    for (const std::unique_ptr<OwnHost>& host : m_hosts) {
        if (host->settings().isSameHost(settings))
            return host.get();
    }
    return StackProcess::start().map([&](std::unique_ptr<StackProcess> stack) {
        OwnHost& host = *m_hosts.emplace_back(
            std::make_unique<OwnHost>(*this, m_trafficLog, std::move(stack), settings, m_port->mtu(), peerName));
        // The system does not see the frames that we send, so it would not answer the probe.
        if (settings.vlan == 0 && interfaceWith(settings.addresses.address) == m_interface)
            host.noteConflict(phrase("this machine"));
        return &host;
    });
}

bool EthernetSegment::distribute(ByteView frame, const OwnHost* sender)
{
    const HostFrame parsed(frame);
    bool isTaken = false;
    for (const std::unique_ptr<OwnHost>& host : m_hosts)
        isTaken = (host.get() != sender && host->take(parsed)) || isTaken;
    return isTaken;
}

Result<> EthernetSegment::transmit(const OwnHost& host, ByteView frame, TrafficLog::OwnSender sender)
{
    sender.isReceivedInRun = distribute(frame, &host) || sender.isReceivedInRun;
    return m_port->send(frame).map([&] { m_trafficLog.addFrame(TrafficLog::Way::Out, wallNow(), frame, sender); });
}

Result<> EthernetSegment::flush()
{
    const auto nextWithInput = [&] { return std::ranges::find_if(m_hosts, &OwnHost::hasInput); };
    for (auto host = nextWithInput(); host != m_hosts.end(); host = nextWithInput()) {
        if (Result<> done = (*host)->exchange(); !done)
            return done;
    }
    return m_port->flush();
}

Result<> EthernetSegment::serve()
{
    Result<> served = m_port->serve([&](Nanoseconds /*time*/, ByteView frame) {
        // The time of arrival could lie before that of a frame which was logged meanwhile.
        if (distribute(frame, nullptr))
            m_trafficLog.addFrame(TrafficLog::Way::In, wallNow(), frame);
    });
    if (const u64 dropped = m_port->droppedFrames(); dropped != m_droppedFrames)
        m_trafficLog.addDrops(dropped - std::exchange(m_droppedFrames, dropped));
    if (served && m_port->unsentFrames() > 0)
        return failure("cannot send on {}: {}", printable(m_interface), m_port->firstSendError());
    for (auto host = m_hosts.begin(); served && host != m_hosts.end(); ++host)
        served = (*host)->serve();
    return served;
}

} // namespace reprowire::transmit
