#include "core/transmit/sockets.h"

#include "core/util/text.h"

#include <QNetworkInterface>
#include <netinet/in.h>
#include <poll.h>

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

net::IpAddress anyAddressLike(const net::IpAddress& address)
{
    return address.isV4() ? net::IpAddress::v4(0) : net::IpAddress();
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

std::string routedInterface(const net::IpAddress& destination, const net::IpAddress& source)
{
    const std::string name =
        interfaceWith(interfaceWith(destination).empty() ? source : net::IpAddress::v4(INADDR_LOOPBACK));
    return name.empty() ? "the default route" : name;
}

Result<> bindTo(QAbstractSocket& socket, const Target& target)
{
    const net::IpAddress& wanted = target.from.address;
    // A socket that is bound to an address hears no multicast.
    const bool hearsGroup = target.address.address.isMulticast() && target.from.port == target.address.port;
    const bool usable = !wanted.isUnspecified() && !hearsGroup && !interfaceWith(wanted).empty();
    // The port is often that of a running stack, such as the SD port.
    if (!socket.bind(toQt(usable ? wanted : anyAddressLike(wanted), target.interface), target.from.port,
                     target.from.port ? QAbstractSocket::ShareAddress : QAbstractSocket::DontShareAddress))
        return failure("{}", explainBinding(socket.error(), socket.errorString(), target.from.port));
    return configure(socket.socketDescriptor(), target);
}

Result<> configure(qintptr descriptor, const Target& target)
{
    const auto socket = static_cast<int>(descriptor);
    const bool v4 = target.address.address.isV4();
    const int ttl = target.ttl;
    for (const int option : {v4 ? IP_TTL : IPV6_UNICAST_HOPS, v4 ? IP_MULTICAST_TTL : IPV6_MULTICAST_HOPS}) {
        if (ttl != 0)
            setsockopt(socket, v4 ? IPPROTO_IP : IPPROTO_IPV6, option, &ttl, sizeof ttl);
    }
    const std::string& name = target.interface;
    if (!name.empty() &&
        setsockopt(socket, SOL_SOCKET, SO_BINDTODEVICE, name.data(), static_cast<socklen_t>(name.size())) != 0)
        return failure("cannot keep to {}: {}", printable(name), std::generic_category().message(errno));
    return {};
}

bool isReady(const QAbstractSocket& socket, bool forWriting, int patience)
{
    pollfd wait{static_cast<int>(socket.socketDescriptor()), static_cast<short>(forWriting ? POLLOUT : POLLIN), 0};
    return poll(&wait, 1, patience) > 0;
}

net::Flow flowOf(const QAbstractSocket& connected)
{
    return {{fromQt(connected.localAddress()), connected.localPort()},
            {fromQt(connected.peerAddress()), connected.peerPort()},
            net::Transport::Tcp};
}

std::string exchange(QAbstractSocket& connected)
{
    connected.flush();
    // Qt takes a wait that brings nothing for an error of the socket.
    if (isReady(connected, false))
        connected.waitForReadyRead(0);
    return connected.isOpen() ? connected.readAll().toStdString() : "";
}

std::string explainBinding(QAbstractSocket::SocketError error, const QString& text, u16 port)
{
    if (error == QAbstractSocket::AddressInUseError)
        return fmt::format("port {} is in use by another program; end that, or choose another port", port);
    if (error == QAbstractSocket::SocketAccessError)
        return fmt::format("port {} is for privileged programs; choose one from 1024 on", port);
    return fmt::format("cannot open port {}: {}", port, text.toStdString());
}

} // namespace reprowire::transmit
