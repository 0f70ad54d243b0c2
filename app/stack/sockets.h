#pragma once

#include "app/stack/interface.h"

#include <lwip/tcp.h>
#include <lwip/udp.h>

#include <deque>

namespace reprowire::stack {

/// The host's UDP ports and TCP connections in lwIP. Results, and what arrives, are appended to `events`. In each flow,
/// the source is the host's own end.
class Sockets {
public:
    Sockets(Interface& interface, Bytes& events) : m_interface(interface), m_events(events) {}
    Sockets(const Sockets&) = delete;

    void openUdp(u16 port);
    void closeUdp(u16 port);
    void listen(u16 port);
    void stopListening(u16 port);
    void connect(const net::Endpoint& to);
    void disconnect(const net::Flow& flow);
    void send(const net::Flow& flow, ByteView bytes);
    void reportUnacknowledged();

private:
    struct Connection {
        Sockets& sockets;
        net::Flow flow;
        tcp_pcb* pcb;
        /// What does not fit into the send buffer of lwIP yet.
        std::deque<u8> queued{};
    };

    u8 ipType() const { return m_interface.address().isV4() ? IPADDR_TYPE_V4 : IPADDR_TYPE_V6; }
    /// Null after a failure, which has then been reported.
    tcp_pcb* boundTcp(u16 port);
    void sendUdp(const net::Flow& flow, ByteView bytes);
    Connection& adopt(tcp_pcb& pcb, const net::Endpoint& remote);
    err_t receive(Connection& connection, Buffer data);
    static void writeQueued(Connection& connection);
    /// Returns ERR_ABRT if the connection had to be aborted, which a callback must tell lwIP.
    err_t close(Connection& connection);

    Interface& m_interface;
    Bytes& m_events;
    std::map<u16, udp_pcb*> m_ports;
    std::map<u16, tcp_pcb*> m_listeners;
    std::map<net::Flow, Connection> m_connections;
};

} // namespace reprowire::stack
