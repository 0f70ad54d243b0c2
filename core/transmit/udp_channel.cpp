#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"

#include <QNetworkDatagram>
#include <QNetworkInterface>
#include <QUdpSocket>
#include <netinet/in.h>

#include <set>

namespace reprowire::transmit {

class UdpPort {
public:
    Direct<QUdpSocket> socket;
    /// Its addresses as a source. What comes from them is in the journal already.
    std::set<net::Endpoint> own;
};

namespace {

class UdpChannel final : public Channel {
public:
    UdpChannel(const Target& target, const Route& route, TrafficLog& trafficLog, std::shared_ptr<UdpPort> port,
               const UdpPorts& all)
        : m_trafficLog(trafficLog),
          m_port(std::move(port)),
          m_all(all),
          m_flow{{route.source, m_port->socket.localPort()}, target.address, net::Transport::Udp},
          m_destination(toQt(target.address.address, target.interface))
    {
        m_port->own.insert(m_flow.source);
    }

    Result<bool> send(ByteView bytes, Nanoseconds /*due*/) override
    {
        QUdpSocket& socket = m_port->socket;
        const Nanoseconds time = wallNow();
        m_full =
            socket.writeDatagram(asText(bytes).data(), std::ssize(bytes), m_destination, m_flow.destination.port) < 0;
        if (m_full && socket.error() != QAbstractSocket::TemporaryError)
            return failure("cannot send to {}: {}", m_flow.destination.text(), socket.errorString().toStdString());
        if (!m_full)
            m_trafficLog.add(TrafficLog::Way::Out, time, m_flow, bytes);
        return !m_full;
    }

    Result<> serve() override
    {
        constexpr int mostAtOnce = 256;
        QUdpSocket& socket = m_port->socket;
        for (int i = 0; i < mostAtOnce && socket.hasPendingDatagrams(); ++i) {
            const QNetworkDatagram datagram = socket.receiveDatagram();
            const net::Endpoint sender{fromQt(datagram.senderAddress()), static_cast<u16>(datagram.senderPort())};
            const net::Endpoint receiver{datagram.destinationAddress().isNull() ? m_flow.source.address
                                                                                : fromQt(datagram.destinationAddress()),
                                         m_flow.source.port};
            if (datagram.isValid() && !isOwn(sender))
                m_trafficLog.add(TrafficLog::Way::In, wallNow(), {sender, receiver, net::Transport::Udp},
                                 asBytes(datagram.data().toStdString()));
        }
        return {};
    }

    void watch(std::vector<Watch>& watches) const override
    {
        watches.push_back({static_cast<int>(m_port->socket.socketDescriptor()), m_full});
    }

private:
    bool isOwn(const net::Endpoint& sender) const
    {
        return std::any_of(m_all.begin(), m_all.end(), [&](const auto& entry) {
            const std::shared_ptr<UdpPort> port = entry.second.lock();
            return port && port->own.contains(sender);
        });
    }

    TrafficLog& m_trafficLog;
    std::shared_ptr<UdpPort> m_port;
    const UdpPorts& m_all;
    net::Flow m_flow;
    QHostAddress m_destination;
    bool m_full = false;
};

} // namespace

Result<std::unique_ptr<Channel>> openUdp(const Target& target, const Route& route, TrafficLog& trafficLog,
                                         UdpPorts& ports)
{
    const bool joins = target.address.address.isMulticast() && target.from.port == target.address.port;
    Target source = target;
    source.address = joins ? target.address : net::Endpoint();
    std::shared_ptr<UdpPort> port = ports[source].lock();
    if (!port) {
        ports[source] = port = std::make_shared<UdpPort>();
        if (const Result<> bound = bindTo(port->socket, target); !bound)
            return tl::make_unexpected(bound.error());
        // By default a socket also hears the groups that others have joined.
        const int no = 0;
        const bool v4 = target.address.address.isV4();
        setsockopt(static_cast<int>(port->socket.socketDescriptor()), v4 ? IPPROTO_IP : IPPROTO_IPV6,
                   v4 ? IP_MULTICAST_ALL : IPV6_MULTICAST_ALL, &no, sizeof no);
        if (joins)
            port->socket.joinMulticastGroup(toQt(target.address.address), QNetworkInterface::interfaceFromName(
                                                                              QString::fromStdString(route.interface)));
    }
    return std::make_unique<UdpChannel>(target, route, trafficLog, std::move(port), ports);
}

} // namespace reprowire::transmit
