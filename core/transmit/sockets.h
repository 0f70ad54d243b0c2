#pragma once

#include "core/platform/socket.h"
#include "core/transmit/route.h"
#include "core/transmit/traffic_log.h"

#include <QAbstractSocket>
#include <QHostAddress>
#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QUdpSocket>

/// The socket code that links and simulated peers share.
namespace reprowire::transmit {

/// A socket or a server that bypasses the system's proxy. Qt would otherwise bind and connect through that proxy.
template <class Socket>
struct Direct final : Socket {
    Direct() { this->setProxy(QNetworkProxy::NoProxy); }
};

/// A link-local address needs the interface as its scope.
QHostAddress toQt(const net::IpAddress& address, const std::string& interface = {});
net::IpAddress fromQt(const QHostAddress& address);
platform::SocketAddress socketAddressOf(const net::Endpoint& endpoint, const std::string& interface = {});
/// 0.0.0.0 for an IPv4 address, and :: for an IPv6 address.
net::IpAddress anyAddressLike(const net::IpAddress& address);
/// IPv4 addresses come first. It fails if the interface is missing or down.
Result<std::vector<net::IpAddress>> addressesOf(const std::string& interface);
/// The name of the interface that has the address. It is empty if the address is not one of this machine.
std::string interfaceWith(const net::IpAddress& address);

/// Binds to the source port, and to the source address if this machine has it. Then calls `configure`.
Result<> bindTo(QAbstractSocket& socket, const Target& target);
/// Sets the interface and the TTL, for which Qt has no functions.
Result<> configure(platform::SocketHandle socket, const Target& target);
/// Names the port that could not be opened, and says what to do about it.
tl::unexpected<std::string> bindFailure(QAbstractSocket::SocketError error, const QString& text, u16 port);
/// Whether the socket can be written, after waiting up to that long.
bool isWritable(const QAbstractSocket& socket, Nanoseconds timeout = 0);

/// A UDP socket whose every failure is reported with its cause.
class DatagramSocket {
public:
    struct ReceivedDatagram {
        /// From the sender. The destination address is unspecified if the system does not tell it.
        net::Flow flow;
        std::string bytes;
    };

    QUdpSocket& socket() { return m_socket; }
    platform::SocketHandle handle() const { return m_socket.socketDescriptor(); }
    u16 port() const { return m_socket.localPort(); }

    /// Call this after binding. If `group` is a multicast address, the socket joins it. It receives no other group.
    Result<> receiveFrom(const net::IpAddress& group, const std::string& interface);
    /// Reads a limited number of waiting datagrams. Those that the system has dropped are counted in the log.
    Result<std::vector<ReceivedDatagram>> receive(TrafficLog& trafficLog);

private:
    Direct<QUdpSocket> m_socket;
    u32 m_dropped = 0;
};

/// Returns the next client's connection, or null if none is waiting.
Result<std::unique_ptr<QTcpSocket>> acceptClient(QTcpServer& server);
/// Prepares a connection that has just opened, and returns its flow from this end.
Result<net::Flow> setUpConnection(QTcpSocket& socket);
/// Queues the bytes, and sends as many as the connection takes now.
Result<> writeTo(QTcpSocket& socket, const net::Flow& flow, ByteView bytes);
/// Sends what is queued, and returns what has arrived.
std::string flushAndRead(QTcpSocket& socket);

} // namespace reprowire::transmit
