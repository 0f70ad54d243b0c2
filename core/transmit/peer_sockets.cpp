#include "core/transmit/peer_sockets.h"

#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"

#include <QNetworkDatagram>
#include <QNetworkInterface>
#include <QTcpServer>
#include <QTcpSocket>
#include <QUdpSocket>
#include <netinet/in.h>

namespace reprowire::transmit {

PeerSockets::PeerSockets(TrafficLog& trafficLog) : m_trafficLog(trafficLog) {}

PeerSockets::~PeerSockets() = default;

bool PeerSockets::isVacant(const net::IpAddress& address)
{
    const auto isFree = [](const net::IpAddress& host, u16 port) {
        Direct<QUdpSocket> probe;
        return probe.bind(toQt(host), port, QAbstractSocket::DontShareAddress);
    };
    // A stack that has the port on all addresses shares it.
    const net::IpAddress unused = net::IpAddress::v4(0x7FFFFFFE);
    constexpr std::array<u16, 2> usualPorts{30490, 30509};
    return std::all_of(usualPorts.begin(), usualPorts.end(),
                       [&](u16 port) { return isFree(address, port) || !isFree(unused, port); });
}

Result<u16> PeerSockets::openUdp(User& user, const net::Endpoint& place, const std::string& interface)
{
    if (const auto known = m_ports.find(place); known != m_ports.end()) {
        if (std::vector<User*>& users = known->second.users;
            std::find(users.begin(), users.end(), &user) == users.end())
            users.push_back(&user);
        return place.port;
    }
    auto socket = std::make_unique<Direct<QUdpSocket>>();
    if (!socket->bind(toQt(place.address), place.port,
                      place.port ? QAbstractSocket::ShareAddress : QAbstractSocket::DontShareAddress))
        return failure("{}", explainBinding(socket->error(), socket->errorString(), place.port));
    // The fragments of a large sample come in one burst.
    socket->setSocketOption(QAbstractSocket::ReceiveBufferSizeSocketOption, 4 << 20);
    const auto descriptor = static_cast<int>(socket->socketDescriptor());
    const int no = 0;
    setsockopt(descriptor, IPPROTO_IP, IP_MULTICAST_ALL, &no, sizeof no);
    const QNetworkInterface own = QNetworkInterface::interfaceFromName(QString::fromStdString(interface));
    const ip_mreqn way{.imr_multiaddr = {}, .imr_address = {}, .imr_ifindex = own.index()};
    setsockopt(descriptor, IPPROTO_IP, IP_MULTICAST_IF, &way, sizeof way);
    if (place.address.isMulticast() && !socket->joinMulticastGroup(toQt(place.address), own))
        return failure("cannot join {}: {}", place.address.text(), socket->errorString().toStdString());
    const u16 port = socket->localPort();
    m_ports[{place.address, port}] = {std::move(socket), {&user}};
    return port;
}

Result<> PeerSockets::listen(User& user, const net::Endpoint& place)
{
    auto server = std::make_unique<Direct<QTcpServer>>();
    if (!server->listen(toQt(place.address), place.port))
        return failure("{}", explainBinding(server->serverError(), server->errorString(), place.port));
    m_listeners.push_back({std::move(server), &user});
    return {};
}

void PeerSockets::connect(User& user, const net::IpAddress& from, const net::Endpoint& to)
{
    m_connections.remove_if([&](const Connection& earlier) { return earlier.user == &user && !earlier.flow; });
    auto socket = std::make_unique<Direct<QTcpSocket>>();
    socket->bind(toQt(from));
    socket->connectToHost(toQt(to.address), to.port);
    m_connections.push_back({std::move(socket), &user, false});
}

void PeerSockets::disconnect(const net::Flow& flow)
{
    for (Connection& connection : m_connections) {
        if (connection.flow == flow)
            connection.socket->abort();
    }
}

void PeerSockets::send(const net::Flow& flow, ByteView bytes)
{
    const Nanoseconds time = wallNow();
    bool sent = false;
    if (const auto port = m_ports.find(flow.source); flow.transport == net::Transport::Udp && port != m_ports.end()) {
        QUdpSocket& socket = *port->second.socket;
        const auto write = [&] {
            return socket.writeDatagram(asText(bytes).data(), std::ssize(bytes), toQt(flow.destination.address),
                                        flow.destination.port) >= 0;
        };
        sent = write() || (socket.error() == QAbstractSocket::TemporaryError && isReady(socket, true, 100) && write());
    }
    for (Connection& connection : m_connections) {
        constexpr qint64 mostWaiting = 64 << 20;
        if (connection.flow == flow && connection.socket->isOpen() && connection.socket->bytesToWrite() < mostWaiting) {
            sent = connection.socket->write(asText(bytes).data(), std::ssize(bytes)) >= 0;
            connection.socket->flush();
        }
    }
    if (sent)
        m_trafficLog.add(TrafficLog::Way::Out, time, flow, bytes);
}

void PeerSockets::closeAll(const User& user)
{
    for (auto& [place, port] : m_ports) {
        if (std::erase(port.users, &user) > 0 && port.users.empty())
            m_closed.insert(place);
    }
    std::erase_if(m_ports, [](const auto& entry) { return entry.second.users.empty(); });
    m_connections.remove_if([&](const Connection& connection) {
        if (connection.user == &user && connection.flow)
            m_trafficLog.addControl(wallNow(), *connection.flow, TrafficLog::Control::Close);
        return connection.user == &user;
    });
    m_listeners.remove_if([&](const Listener& listener) { return listener.user == &user; });
}

void PeerSockets::watch(std::vector<Channel::Watch>& watches) const
{
    for (const auto& [place, port] : m_ports)
        watches.push_back({static_cast<int>(port.socket->socketDescriptor())});
    for (const Listener& listener : m_listeners)
        watches.push_back({static_cast<int>(listener.server->socketDescriptor())});
    for (const Connection& connection : m_connections)
        watches.push_back({static_cast<int>(connection.socket->socketDescriptor()),
                           !connection.flow || connection.socket->bytesToWrite() > 0});
}

void PeerSockets::serve()
{
    for (Listener& listener : m_listeners) {
        while (listener.server->waitForNewConnection(0)) {
            std::unique_ptr<QTcpSocket> socket(listener.server->nextPendingConnection());
            socket->setParent(nullptr);
            m_connections.push_back({std::move(socket), listener.user, true});
        }
    }
    // Connections go first, since a Subscribe may name one that has just been made.
    for (auto connection = m_connections.begin(); connection != m_connections.end();)
        connection = serve(*connection) ? std::next(connection) : m_connections.erase(connection);
    servePorts();
}

/// Reads all before any is handled. So a steady stream cannot keep the steps waiting, and a goodbye by multicast does
/// not overtake the samples that came while earlier ones were handled.
void PeerSockets::servePorts()
{
    struct Arrival {
        const Port* port;
        net::Flow flow;
        std::string bytes;
    };
    std::vector<Arrival> arrivals;
    for (const auto& [place, port] : m_ports) {
        constexpr int mostAtOnce = 512;
        for (int i = 0; i < mostAtOnce && port.socket->hasPendingDatagrams(); ++i) {
            const QNetworkDatagram datagram = port.socket->receiveDatagram();
            if (!datagram.isValid())
                continue;
            const net::Flow flow{{fromQt(datagram.senderAddress()), static_cast<u16>(datagram.senderPort())},
                                 place,
                                 net::Transport::Udp};
            arrivals.push_back({&port, flow, datagram.data().toStdString()});
        }
    }
    for (const auto& [port, flow, bytes] : arrivals) {
        if (!isOwn(flow))
            m_trafficLog.add(TrafficLog::Way::In, wallNow(), flow, asBytes(bytes));
        for (User* user : std::vector(port->users))
            user->receive(flow, asBytes(bytes));
    }
}

bool PeerSockets::serve(Connection& connection)
{
    QTcpSocket& socket = *connection.socket;
    if (socket.state() == QAbstractSocket::ConnectingState && isReady(socket, true))
        socket.waitForConnected(1);
    if (!connection.flow && socket.state() == QAbstractSocket::ConnectedState) {
        socket.setSocketOption(QAbstractSocket::LowDelayOption, 1);
        const net::Flow flow = connection.flow.emplace(flowOf(socket));
        if (!isOwn(flow.reversed()))
            m_trafficLog.addControl(wallNow(), connection.accepted ? flow.reversed() : flow, TrafficLog::Control::Open);
        connection.user->connected(flow, true);
    }
    if (!connection.flow)
        return socket.state() == QAbstractSocket::ConnectingState;
    const net::Flow flow = *connection.flow;
    if (const std::string come = exchange(socket); !come.empty()) {
        if (!isOwn(flow.reversed()))
            m_trafficLog.add(TrafficLog::Way::In, wallNow(), flow.reversed(), asBytes(come));
        connection.user->receive(flow.reversed(), asBytes(come));
    }
    if (socket.state() == QAbstractSocket::ConnectedState)
        return true;
    m_trafficLog.addControl(wallNow(), flow, TrafficLog::Control::Close);
    connection.user->connected(flow, false);
    return false;
}

bool PeerSockets::isOwn(const net::Flow& flow) const
{
    if (flow.transport == net::Transport::Udp)
        return m_ports.contains(flow.source) || m_closed.contains(flow.source);
    return std::any_of(m_connections.begin(), m_connections.end(),
                       [&](const Connection& connection) { return connection.flow == flow; });
}

} // namespace reprowire::transmit
