#pragma once

#include "core/transmit/route.h"

#include <QAbstractSocket>
#include <QHostAddress>
#include <QNetworkProxy>

namespace reprowire::transmit {

/// What UDP and TCP channels share.

/// A socket or a server that passes by the system's proxy, through which Qt would otherwise bind and connect.
template <class Socket>
struct Direct final : Socket {
    Direct() { this->setProxy(QNetworkProxy::NoProxy); }
};

/// A link-local address needs the interface as its scope.
QHostAddress toQt(const net::IpAddress& address, const std::string& interface = {});
net::IpAddress fromQt(const QHostAddress& address);
net::IpAddress anyAddressLike(const net::IpAddress& address);
/// The interface that has the address; empty if this machine has it not.
std::string interfaceWith(const net::IpAddress& address);
/// The interface by which a packet leaves that the system gave this source.
std::string routedInterface(const net::IpAddress& destination, const net::IpAddress& source);

/// Binds to the source port, and to the source address if this machine has it. Then applies `configure`.
Result<> bindTo(QAbstractSocket& socket, const Target& target);
/// Sets the interface and the TTL, for which Qt has no calls.
Result<> configure(qintptr descriptor, const Target& target);
/// Whether it can be read or written, after waiting up to that many milliseconds.
bool isReady(const QAbstractSocket& socket, bool forWriting, int patience = 0);
/// From this end of a connection.
net::Flow flowOf(const QAbstractSocket& connected);
/// Passes on what is waiting to go, and gives what has come.
std::string exchange(QAbstractSocket& connected);
/// Names the port, and says what to do about it.
std::string explainBinding(QAbstractSocket::SocketError error, const QString& text, u16 port);

} // namespace reprowire::transmit
