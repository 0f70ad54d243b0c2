#include "core/transmit/sockets.h"

#include "core/util/text.h"

#include <QNetworkDatagram>
#include <QNetworkInterface>
#include <QtEndian>

namespace reprowire::transmit {

QHostAddress toQt(const net::IpAddress& address, const std::string& interface)
{
    QHostAddress result =
        address.isV4() ? QHostAddress(static_cast<u32>(address.low)) : QHostAddress(address.octets().data());
    if (!address.isV4() && (result.isLinkLocal() || result.isMulticast()))
        result.setScopeId(QString::fromStdString(interface));
    return result;
}

net::IpAddress fromQt(const QHostAddress& address)
{
    if (address.protocol() == QAbstractSocket::IPv4Protocol)
        return net::IpAddress::v4(address.toIPv4Address());
    return net::IpAddress::v6(address.toIPv6Address().c);
}

platform::SocketAddress socketAddressOf(const net::Endpoint& endpoint, const std::string& interface)
{
    const int index =
        interface.empty() ? 0 : QNetworkInterface::interfaceIndexFromName(QString::fromStdString(interface));
    platform::SocketAddress result{endpoint.address.isV4(), {}, endpoint.port, static_cast<unsigned>(index)};
    qToBigEndian<quint64>(endpoint.address.high, result.octets.data());
    qToBigEndian<quint64>(endpoint.address.low, &result.octets[8]);
    return result;
}

net::IpAddress anyAddressLike(const net::IpAddress& address)
{
    return address.isV4() ? net::IpAddress::v4(0) : net::IpAddress();
}

Result<std::vector<net::IpAddress>> addressesOf(const std::string& interface)
{
    const QNetworkInterface chosen = QNetworkInterface::interfaceFromName(QString::fromStdString(interface));
    if (!chosen.flags().testFlag(QNetworkInterface::IsUp))
        return chosen.isValid() ? failure("{} is down", printable(interface))
                                : failure("there is no interface named {}", printable(interface));
    std::vector<net::IpAddress> addresses;
    for (const QNetworkAddressEntry& entry : chosen.addressEntries())
        addresses.push_back(fromQt(entry.ip()));
    std::ranges::stable_partition(addresses, &net::IpAddress::isV4);
    return addresses;
}

std::string interfaceWith(const net::IpAddress& address)
{
    for (const QNetworkInterface& interface : QNetworkInterface::allInterfaces()) {
        for (const QNetworkAddressEntry& entry : interface.addressEntries()) {
            if (const net::IpAddress own = fromQt(entry.ip());
                own == address || (own.isLoopback() && address.isLoopback()))
                return interface.name().toStdString();
        }
    }
    return {};
}

Result<> bindTo(QAbstractSocket& socket, const Target& target)
{
    const net::IpAddress& wanted = target.from.address;
    // A socket that is bound to a unicast address receives no multicast.
    const bool usable = !wanted.isUnspecified() && !target.joinsGroup() && !interfaceWith(wanted).empty();
    // The port is shared, because a running stack often has it too, as with the SD port.
    if (!socket.bind(toQt(usable ? wanted : anyAddressLike(wanted), target.interface), target.from.port,
                     target.from.port ? QAbstractSocket::ShareAddress : QAbstractSocket::DontShareAddress))
        return bindFailure(socket.error(), socket.errorString(), target.from.port);
    return configure(socket.socketDescriptor(), target);
}

Result<> configure(platform::SocketHandle socket, const Target& target)
{
    if (target.ttl != 0) {
        if (const Result<> set = platform::setTtl(socket, target.address.address.isV4(), target.ttl); !set)
            return failure("cannot set the TTL to {}: {}", int{target.ttl}, set.error());
    }
    if (!target.interface.empty()) {
        if (const Result<> bound = platform::bindToInterface(socket, target.interface); !bound)
            return failure("cannot bind to the interface {}: {}", printable(target.interface), bound.error());
    }
    return {};
}

tl::unexpected<std::string> bindFailure(QAbstractSocket::SocketError error, const QString& text, u16 port)
{
    if (error == QAbstractSocket::AddressInUseError)
        return failure("port {} is in use by another program; end that program, or choose another port", port);
    if (error == QAbstractSocket::SocketAccessError)
        return failure("port {} is reserved for privileged programs; choose 1024 or higher", port);
    return failure("cannot open port {}: {}", port, text.toStdString());
}

bool isWritable(const QAbstractSocket& socket, Nanoseconds timeout)
{
    platform::PollRequest request{.socket = socket.socketDescriptor(), .forWriting = true, .forReading = false};
    return platform::waitForSockets({&request, 1}, timeout) && request.isReady;
}

Result<> DatagramSocket::receiveFrom(const net::IpAddress& group, const std::string& interface)
{
    // The fragments of a large sample arrive in one burst.
    constexpr int bufferSize = 4 << 20;
    const Result<> prepared = platform::setReceiveBufferSize(handle(), bufferSize).and_then([&] {
        return platform::receiveOnlyJoinedGroups(handle(), group.isV4());
    });
    if (!prepared)
        return failure("cannot set up UDP port {}: {}", port(), prepared.error());
    if (group.isMulticast()) {
        if (const Result<> joined = platform::joinGroup(handle(), socketAddressOf({group, 0}, interface)); !joined)
            return failure("cannot join the multicast group {}: {}", group.text(), joined.error());
    }
    return {};
}

Result<std::vector<DatagramSocket::ReceivedDatagram>> DatagramSocket::receive(TrafficLog& trafficLog)
{
    constexpr int mostAtOnce = 512;
    std::vector<ReceivedDatagram> datagrams;
    for (int i = 0; i < mostAtOnce && m_socket.hasPendingDatagrams(); ++i) {
        const QNetworkDatagram datagram = m_socket.receiveDatagram();
        if (!datagram.isValid() && m_socket.error() == QAbstractSocket::TemporaryError)
            continue;
        if (!datagram.isValid())
            return failure("cannot receive on UDP port {}: {}", port(), m_socket.errorString().toStdString());
        const net::Endpoint sender{fromQt(datagram.senderAddress()), static_cast<u16>(datagram.senderPort())};
        const QHostAddress receiver = datagram.destinationAddress();
        datagrams.push_back(
            {{sender, {receiver.isNull() ? net::IpAddress() : fromQt(receiver), port()}, net::Transport::Udp},
             datagram.data().toStdString()});
    }
    if (const u32 dropped = datagrams.empty() ? m_dropped : platform::droppedDatagrams(handle());
        dropped != m_dropped) {
        trafficLog.addDrops(dropped - m_dropped);
        m_dropped = dropped;
    }
    return datagrams;
}

Result<std::unique_ptr<QTcpSocket>> acceptClient(QTcpServer& server)
{
    bool timedOut = false;
    if (!server.waitForNewConnection(0, &timedOut) && timedOut)
        return nullptr;
    std::unique_ptr<QTcpSocket> socket(server.nextPendingConnection());
    if (socket)
        socket->setParent(nullptr);
    else if (server.serverError() != QAbstractSocket::UnknownSocketError)
        return failure("cannot accept a client on port {}: {}", server.serverPort(),
                       server.errorString().toStdString());
    return socket;
}

Result<net::Flow> setUpConnection(QTcpSocket& socket)
{
    const net::Flow flow{{fromQt(socket.localAddress()), socket.localPort()},
                         {fromQt(socket.peerAddress()), socket.peerPort()},
                         net::Transport::Tcp};
    if (const Result<> set = platform::setNoDelay(socket.socketDescriptor()); !set)
        return failure("cannot set up the connection to {}: {}", flow.destination.text(), set.error());
    return flow;
}

Result<> writeTo(QTcpSocket& socket, const net::Flow& flow, ByteView bytes)
{
    if (socket.write(asText(bytes).data(), std::ssize(bytes)) != std::ssize(bytes))
        return failure("cannot send to {}: {}", flow.destination.text(), socket.errorString().toStdString());
    socket.flush();
    return {};
}

std::string flushAndRead(QTcpSocket& socket)
{
    socket.flush();
    // Qt treats a wait that brings nothing as an error of the socket, so it may wait only if there is data.
    platform::PollRequest request{socket.socketDescriptor()};
    if (platform::waitForSockets({&request, 1}, 0) && request.isReady)
        socket.waitForReadyRead(0);
    return socket.isOpen() ? socket.readAll().toStdString() : "";
}

} // namespace reprowire::transmit
