#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"

#include <algorithm>
#include <set>

namespace reprowire::transmit {

struct UdpPort {
    DatagramSocket socket;
    /// The source addresses of its links. Packets from them are in the traffic log already.
    std::set<net::Endpoint> sources;
    std::optional<net::IpAddress> group;
};

namespace {

class UdpChannel final : public Channel {
public:
    UdpChannel(const Target& target, const Route& route, TrafficLog& trafficLog, std::shared_ptr<UdpPort> port,
               const UdpPorts& allPorts)
        : m_trafficLog(trafficLog),
          m_port(std::move(port)),
          m_allPorts(allPorts),
          m_flow{{route.source, m_port->socket.port()}, target.address, net::Transport::Udp},
          m_destination(socketAddressOf(target.address, target.interface)),
          m_staysOnHost(!interfaceWith(target.address.address).empty())
    {
        m_port->sources.insert(m_flow.source);
    }

    Result<bool> send(ByteView bytes, Nanoseconds /*due*/, std::string_view linkName) override
    {
        const Nanoseconds time = wallNow();
        const Result<bool> sent = platform::sendDatagram(m_port->socket.handle(), m_destination, bytes);
        if (!sent)
            return failure("cannot send to {}: {}", m_flow.destination.text(), sent.error());
        m_isFull = !*sent;
        if (*sent)
            m_trafficLog.add(TrafficLog::Way::Out, time, m_flow, bytes, {linkName, reachesOtherLink()});
        return *sent;
    }

    Result<> serve() override
    {
        return m_port->socket.receive(m_trafficLog).map([&](std::vector<DatagramSocket::ReceivedDatagram> datagrams) {
            for (DatagramSocket::ReceivedDatagram& datagram : datagrams) {
                net::Flow& flow = datagram.flow;
                if (flow.destination.address.isUnspecified())
                    flow.destination.address = m_flow.source.address;
                if (!anyPort([&](const UdpPort& port) { return port.sources.contains(flow.source); }))
                    m_trafficLog.add(TrafficLog::Way::In, wallNow(), flow, asBytes(datagram.bytes));
            }
        });
    }

    void addPollRequests(std::vector<PollRequest>& requests) const override
    {
        requests.push_back({m_port->socket.handle(), m_isFull});
    }

private:
    template <class Test>
    bool anyPort(const Test& test) const
    {
        return std::any_of(m_allPorts.begin(), m_allPorts.end(), [&](const auto& entry) {
            const std::shared_ptr<UdpPort> port = entry.second.lock();
            return port && test(*port);
        });
    }

    bool reachesOtherLink() const
    {
        return anyPort([&](const UdpPort& port) {
            return &port != m_port.get() && port.socket.port() == m_flow.destination.port &&
                   (m_staysOnHost || port.group == m_flow.destination.address);
        });
    }

    TrafficLog& m_trafficLog;
    std::shared_ptr<UdpPort> m_port;
    const UdpPorts& m_allPorts;
    const net::Flow m_flow;
    const platform::SocketAddress m_destination;
    const bool m_staysOnHost;
    bool m_isFull = false;
};

} // namespace

Result<std::unique_ptr<Channel>> openUdp(const Target& target, const Route& route, TrafficLog& trafficLog,
                                         UdpPorts& ports)
{
    const net::IpAddress& address = target.address.address;
    Target source = target;
    source.address = target.joinsGroup() ? target.address : net::Endpoint{anyAddressLike(address), 0};
    std::shared_ptr<UdpPort> port = ports[source].lock();
    if (!port) {
        ports[source] = port = std::make_shared<UdpPort>();
        if (target.joinsGroup())
            port->group = address;
        const Result<> opened = bindTo(port->socket.socket(), target).and_then([&] {
            return port->socket.receiveFrom(source.address.address, route.interface);
        });
        if (!opened)
            return tl::make_unexpected(opened.error());
    }
    return std::make_unique<UdpChannel>(target, route, trafficLog, std::move(port), ports);
}

} // namespace reprowire::transmit
