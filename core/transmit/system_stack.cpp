#include "core/transmit/system_stack.h"

#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::transmit {

SystemStack::SystemStack(TrafficLog& trafficLog) : m_trafficLog(trafficLog) {}

SystemStack::~SystemStack() = default;

bool SystemStack::isVacant(const net::IpAddress& address)
{
    const auto isFree = [](const net::IpAddress& host, u16 port) {
        Direct<QUdpSocket> probe;
        return probe.bind(toQt(host), port, QAbstractSocket::DontShareAddress);
    };
    // If a port is taken even at an unused address, a stack has it on all addresses, and moving would not help.
    const net::IpAddress unused = net::IpAddress::v4(0x7FFFFFFE);
    constexpr std::array<u16, 2> usualPorts{30490, 30509};
    return std::all_of(usualPorts.begin(), usualPorts.end(),
                       [&](u16 port) { return isFree(address, port) || !isFree(unused, port); });
}

Result<u16> SystemStack::openUdp(Owner& owner, const net::Endpoint& local)
{
    const std::string& interface = owner.interface();
    const unsigned interfaceIndex = socketAddressOf(local, interface).interfaceIndex;
    for (auto [known, end] = m_ports.equal_range(local); known != end; ++known) {
        if (local.address.isMulticast() && known->second.interfaceIndex != interfaceIndex)
            continue;
        std::vector<Owner*>& owners = known->second.owners;
        if (std::find(owners.begin(), owners.end(), &owner) == owners.end())
            owners.push_back(&owner);
        return local.port;
    }
    auto opened = std::make_unique<DatagramSocket>();
    QUdpSocket& socket = opened->socket();
    if (!socket.bind(toQt(local.address, interface), local.port,
                     local.port ? QAbstractSocket::ShareAddress : QAbstractSocket::DontShareAddress))
        return bindFailure(socket.error(), socket.errorString(), local.port);
    if (const Result<> set = platform::setMulticastInterface(opened->handle(), local.address.isV4(), interfaceIndex);
        !set)
        return failure("cannot send multicast through {}: {}", printable(interface), set.error());
    return opened->receiveFrom(local.address, interface).map([&] {
        const u16 port = opened->port();
        m_ports.emplace(net::Endpoint{local.address, port}, SharedPort{std::move(opened), {&owner}, interfaceIndex});
        return port;
    });
}

Result<> SystemStack::listen(Owner& owner, const net::Endpoint& local)
{
    auto server = std::make_unique<Direct<QTcpServer>>();
    if (!server->listen(toQt(local.address, owner.interface()), local.port))
        return bindFailure(server->serverError(), server->errorString(), local.port);
    m_listeners.push_back({std::move(server), &owner});
    return {};
}

Result<> SystemStack::connect(Owner& owner, const net::IpAddress& from, const net::Endpoint& to)
{
    m_connections.remove_if([&](const Connection& earlier) { return earlier.owner == &owner && !earlier.flow; });
    auto socket = std::make_unique<Direct<QTcpSocket>>();
    if (!socket->bind(toQt(from, owner.interface())))
        return failure("cannot open a TCP port at {}: {}", from.text(), socket->errorString().toStdString());
    socket->connectToHost(toQt(to.address, owner.interface()), to.port);
    m_connections.push_back({std::move(socket), &owner, false});
    return {};
}

Result<> SystemStack::disconnect(const net::Flow& flow)
{
    for (Connection& connection : m_connections) {
        if (connection.flow == flow)
            connection.socket->abort();
    }
    return {};
}

Result<bool> SystemStack::send(Owner& sender, const net::Flow& flow, ByteView bytes)
{
    const Nanoseconds time = wallNow();
    Result<bool> sent = flow.transport == net::Transport::Udp ? sendUdp(flow, bytes) : sendTcp(flow, bytes);
    if (sent && *sent)
        m_trafficLog.add(TrafficLog::Way::Out, time, flow, bytes, {sender.name(), reachesOtherPeer(sender, flow)});
    return sent;
}

Result<bool> SystemStack::sendUdp(const net::Flow& flow, ByteView bytes)
{
    const auto port = m_ports.find(flow.source);
    if (port == m_ports.end())
        return false;
    DatagramSocket& socket = *port->second.socket;
    platform::SocketAddress destination = socketAddressOf(flow.destination);
    destination.interfaceIndex = port->second.interfaceIndex;
    for (const Nanoseconds deadline = steadyNow() + second; steadyNow() < deadline;
         isWritable(socket.socket(), 100 * millisecond)) {
        const Result<bool> sent = platform::sendDatagram(socket.handle(), destination, bytes);
        if (!sent)
            return failure("cannot send to {}: {}", flow.destination.text(), sent.error());
        if (*sent)
            return true;
    }
    return failure("cannot send to {}: the send buffer stayed full for 1 s", flow.destination.text());
}

Result<bool> SystemStack::sendTcp(const net::Flow& flow, ByteView bytes)
{
    constexpr qint64 mostQueued = 64 << 20;
    const auto connection = std::find_if(m_connections.begin(), m_connections.end(),
                                         [&](const Connection& one) { return one.flow == flow; });
    if (connection == m_connections.end() || connection->socket->state() != QAbstractSocket::ConnectedState)
        return false;
    QTcpSocket& socket = *connection->socket;
    if (socket.bytesToWrite() >= mostQueued)
        return failure("{} is not reading, and {} MB are waiting to be sent to it", flow.destination.text(),
                       mostQueued >> 20);
    return writeTo(socket, flow, bytes).map([&] { return socket.state() == QAbstractSocket::ConnectedState; });
}

Result<> SystemStack::closeAll(const Owner& owner)
{
    for (auto& [local, port] : m_ports) {
        if (std::erase(port.owners, &owner) > 0 && port.owners.empty())
            m_closedPorts.insert(local);
    }
    std::erase_if(m_ports, [](const auto& entry) { return entry.second.owners.empty(); });
    m_connections.remove_if([&](const Connection& connection) {
        if (connection.owner == &owner && connection.flow)
            m_trafficLog.addControl(wallNow(), *connection.flow, TrafficLog::Control::Close, {owner.name()});
        return connection.owner == &owner;
    });
    m_listeners.remove_if([&](const TcpListener& listener) { return listener.owner == &owner; });
    return {};
}

void SystemStack::addPollRequests(std::vector<PollRequest>& requests) const
{
    for (const auto& [local, port] : m_ports)
        requests.push_back({port.socket->handle()});
    for (const TcpListener& listener : m_listeners)
        requests.push_back({listener.server->socketDescriptor()});
    for (const Connection& connection : m_connections)
        requests.push_back(
            {connection.socket->socketDescriptor(), !connection.flow || connection.socket->bytesToWrite() > 0});
}

Result<> SystemStack::serve()
{
    if (Result<> accepted = acceptClients(); !accepted)
        return accepted;
    // Connections are served first, because a Subscribe may name one that has just opened.
    for (auto connection = m_connections.begin(); connection != m_connections.end();) {
        const Result<bool> isOpen = serve(*connection);
        if (!isOpen)
            return tl::make_unexpected(isOpen.error());
        connection = *isOpen ? std::next(connection) : m_connections.erase(connection);
    }
    return serveUdp();
}

std::optional<net::Endpoint> SystemStack::slowReceiver() const
{
    for (const Connection& connection : m_connections) {
        if (connection.flow && connection.socket->bytesToWrite() > 0)
            return connection.flow->destination;
    }
    return std::nullopt;
}

Result<> SystemStack::acceptClients()
{
    for (const TcpListener& listener : m_listeners) {
        Result<std::unique_ptr<QTcpSocket>> client = acceptClient(*listener.server);
        for (; client && *client; client = acceptClient(*listener.server))
            m_connections.push_back({std::move(*client), listener.owner, true});
        if (!client)
            return tl::make_unexpected(client.error());
    }
    return {};
}

/// Reads all ports before it handles any datagram. So a steady stream cannot delay the steps, and a goodbye by
/// multicast does not overtake samples that arrived while earlier ones were handled.
Result<> SystemStack::serveUdp()
{
    std::vector<std::pair<const SharedPort*, DatagramSocket::ReceivedDatagram>> arrivals;
    for (const auto& [local, port] : m_ports) {
        Result<std::vector<DatagramSocket::ReceivedDatagram>> datagrams = port.socket->receive(m_trafficLog);
        if (!datagrams)
            return tl::make_unexpected(datagrams.error());
        for (DatagramSocket::ReceivedDatagram& datagram : *datagrams) {
            datagram.flow.destination = local;
            arrivals.emplace_back(&port, std::move(datagram));
        }
    }
    for (const auto& [port, datagram] : arrivals) {
        if (!isFromPeer(datagram.flow))
            m_trafficLog.add(TrafficLog::Way::In, wallNow(), datagram.flow, asBytes(datagram.bytes));
        for (Owner* owner : std::vector(port->owners))
            owner->receive(datagram.flow, asBytes(datagram.bytes));
    }
    return {};
}

Result<bool> SystemStack::serve(Connection& connection)
{
    QTcpSocket& socket = *connection.socket;
    if (socket.state() == QAbstractSocket::ConnectingState && isWritable(socket))
        socket.waitForConnected(1);
    if (!connection.flow && socket.state() == QAbstractSocket::ConnectedState) {
        const Result<net::Flow> opened = setUpConnection(socket);
        if (!opened)
            return tl::make_unexpected(opened.error());
        connection.flow = *opened;
        if (!isFromPeer(opened->reversed()))
            m_trafficLog.addControl(wallNow(), connection.accepted ? opened->reversed() : *opened,
                                    TrafficLog::Control::Open);
        connection.owner->connected(*opened, true);
    }
    if (!connection.flow)
        return socket.state() == QAbstractSocket::ConnectingState;
    const net::Flow flow = *connection.flow;
    if (const std::string received = flushAndRead(socket); !received.empty()) {
        if (!isFromPeer(flow.reversed()))
            m_trafficLog.add(TrafficLog::Way::In, wallNow(), flow.reversed(), asBytes(received));
        connection.owner->receive(flow.reversed(), asBytes(received));
    }
    if (socket.state() == QAbstractSocket::ConnectedState)
        return true;
    m_trafficLog.addControl(wallNow(), flow, TrafficLog::Control::Close);
    connection.owner->connected(flow, false);
    return false;
}

bool SystemStack::isFromPeer(const net::Flow& flow) const
{
    if (flow.transport == net::Transport::Udp)
        return m_ports.contains(flow.source) || m_closedPorts.contains(flow.source);
    return std::any_of(m_connections.begin(), m_connections.end(),
                       [&](const Connection& connection) { return connection.flow == flow; });
}

bool SystemStack::reachesOtherPeer(const Owner& sender, const net::Flow& flow) const
{
    if (flow.transport == net::Transport::Tcp)
        return isFromPeer(flow.reversed());
    const auto [first, end] = m_ports.equal_range(flow.destination);
    return std::any_of(first, end, [&](const auto& entry) {
        return std::ranges::any_of(entry.second.owners, [&](const Owner* owner) {
            return owner != &sender &&
                   (!flow.destination.address.isMulticast() || owner->interface() == sender.interface());
        });
    });
}

} // namespace reprowire::transmit
