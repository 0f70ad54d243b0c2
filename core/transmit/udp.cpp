#include "core/transmit/udp.h"

#include "core/wire/text.h"

#include <QNetworkInterface>
#include <QNetworkProxy>
#include <QRegularExpression>
#include <QUdpSocket>

namespace reprowire::transmit {
namespace {

struct Destination {
    QHostAddress address;
    u16 port = 0;

    bool isV4() const { return address.protocol() == QAbstractSocket::IPv4Protocol; }
    std::string text() const
    {
        return (isV4() ? QString("%1:%2") : QString("[%1]:%2"))
            .arg(address.toString(), QString::number(port))
            .toStdString();
    }
};

Result<Destination> parse(const std::string& text)
{
    // QHostAddress alone would read "1.2" as 1.0.0.2, and "010" as octal.
    static const QRegularExpression pattern(
        R"(^(?|\[(.*:.*)\]|((?:(?:0|[1-9]\d*)\.){3}(?:0|[1-9]\d*)|localhost)):(\d{1,5})$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch parts = pattern.match(QString::fromStdString(text).trimmed());
    const QHostAddress address = parts.captured(1).toLower() == "localhost" ? QHostAddress(QHostAddress::LocalHost)
                                                                            : QHostAddress(parts.captured(1));
    const uint port = parts.captured(2).toUInt();
    if (address.isNull())
        return failure("give an address and a port, such as 192.0.2.1:30509 or [fd00::1]:7411");
    if (port == 0 || port > UINT16_MAX)
        return failure("the port must be from 1 to 65535");
    return Destination{address, static_cast<u16>(port)};
}

std::string interfaceWith(QHostAddress address)
{
    address.setScopeId({});
    for (const QNetworkInterface& interface : QNetworkInterface::allInterfaces()) {
        for (const QNetworkAddressEntry& entry : interface.addressEntries()) {
            if (entry.ip().isEqual(address))
                return interface.name().toStdString();
        }
    }
    return "the default route";
}

Result<Route> open(QUdpSocket& socket, const Target& target, const Destination& destination, u16 sourcePort)
{
    socket.setProxy(QNetworkProxy::NoProxy);
    // The port is often that of a running stack, such as the SD port.
    if (!socket.bind(destination.isV4() ? QHostAddress::AnyIPv4 : QHostAddress::AnyIPv6, sourcePort,
                     sourcePort ? QUdpSocket::ShareAddress : QUdpSocket::DefaultForPlatform))
        return failure("cannot send from port {}: {}", sourcePort, socket.errorString().toStdString());
    const bool multicast = destination.address.isMulticast();
    const bool chosen = multicast && !target.interface.empty();

    if (chosen) {
        const QNetworkInterface interface =
            QNetworkInterface::interfaceFromName(QString::fromStdString(target.interface));
        if (!interface.isValid())
            return failure("there is no interface named {}", printable(target.interface));
        socket.setMulticastInterface(interface);
        // Qt names an IPv4 interface by its address, and silently keeps the default if it has none.
        if (socket.multicastInterface().index() != interface.index())
            return failure("{} has no address to send multicast from", printable(target.interface));
    }
    socket.connectToHost(destination.address, destination.port);
    if (socket.state() != QAbstractSocket::ConnectedState)
        return failure("there is no route to {}{}", destination.text(),
                       multicast && !chosen ? "; choose an interface" : "");
    const QHostAddress local = socket.localAddress();
    return Route{chosen ? target.interface : interfaceWith(local), Destination{local, socket.localPort()}.text(),
                 destination.text(), multicast};
}

} // namespace

Result<Route> routeTo(const Target& target)
{
    return parse(target.destination).and_then([&](const Destination& destination) {
        QUdpSocket socket;
        return open(socket, target, destination, 0).map([&](Route route) {
            route.source = socket.localAddress().toString().toStdString();
            return route;
        });
    });
}

Result<Route> sendDatagram(const Target& target, ByteView bytes)
{
    return parse(target.destination).and_then([&](const Destination& destination) -> Result<Route> {
        if (const std::size_t largest = destination.isV4() ? 65507 : 65527; bytes.size() > largest)
            return failure("the message has {}, and a datagram holds at most {}", counted(bytes.size(), "byte"),
                           counted(largest, "byte"));
        QUdpSocket socket;
        Result<Route> route = open(socket, target, destination, target.sourcePort);
        if (route && socket.write(asText(bytes).data(), std::ssize(bytes)) != std::ssize(bytes))
            return failure("cannot send to {}: {}", destination.text(), socket.errorString().toStdString());
        return route;
    });
}

} // namespace reprowire::transmit
