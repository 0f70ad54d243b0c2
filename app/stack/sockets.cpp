#include "app/stack/sockets.h"

#include <lwip/ip.h>

namespace reprowire::stack {

namespace {

/// These are the defaults of Linux, so a peer sends the same whether or not it is a host of its own.
constexpr u8 unicastTtl = 64;
constexpr u8 multicastTtl = 1;

} // namespace

void Sockets::openUdp(u16 port)
{
    udp_pcb* pcb = udp_new_ip_type(ipType());
    if (!succeeded(udp_bind(pcb, m_interface.address().isV4() ? IP4_ADDR_ANY : IP6_ADDR_ANY, port), m_events))
        return udp_remove(pcb);
    pcb->ttl = unicastTtl;
    udp_set_multicast_ttl(pcb, multicastTtl);
    const auto onDatagram = [](void* self, udp_pcb* receiver, pbuf* data, const ip_addr_t* sender, u16_t senderPort) {
        const net::Flow flow{{fromLwip(*sender), senderPort},
                             {fromLwip(*ip_current_dest_addr()), receiver->local_port},
                             net::Transport::Udp};
        appendRecord(static_cast<Sockets*>(self)->m_events, {Kind::Received, flow}, bytesIn(*Buffer(data)));
    };
    udp_recv(pcb, onDatagram, this);
    m_ports[pcb->local_port] = pcb;
    appendRecord(m_events, {.kind = Kind::Bound, .number = pcb->local_port});
}

void Sockets::closeUdp(u16 port)
{
    if (const auto known = m_ports.extract(port))
        udp_remove(known.mapped());
}

void Sockets::sendUdp(const net::Flow& flow, ByteView bytes)
{
    // lwIP counts the size of a packet, with its headers, in 16 bits.
    const std::size_t largest = UINT16_MAX - UDP_HLEN - (m_interface.address().isV4() ? IP_HLEN : IP6_HLEN);
    const Buffer payload = bytes.size() <= largest ? bufferOf(bytes) : nullptr;
    const auto port = m_ports.find(flow.source.port);
    if (!succeeded(port == m_ports.end() ? ERR_CLSD : ERR_OK, m_events) ||
        !succeeded(payload ? ERR_OK : ERR_BUF, m_events))
        return;
    netif& interface = m_interface.lwip();
    const ip_addr_t source = toLwip(m_interface.address(), interface);
    const ip_addr_t destination = toLwip(flow.destination.address, interface);
    succeeded(udp_sendto_if_src(port->second, payload.get(), &destination, flow.destination.port, &interface, &source),
              m_events);
}

tcp_pcb* Sockets::boundTcp(u16 port)
{
    tcp_pcb* pcb = tcp_new_ip_type(ipType());
    // A server that reboots listens again while its old connections are still closing.
    ip_set_option(pcb, SOF_REUSEADDR);
    const ip_addr_t own = toLwip(m_interface.address(), m_interface.lwip());
    if (succeeded(m_listeners.contains(port) ? err_t{ERR_USE} : tcp_bind(pcb, &own, port), m_events))
        return pcb;
    tcp_close(pcb);
    return nullptr;
}

void Sockets::listen(u16 port)
{
    tcp_pcb* bound = boundTcp(port);
    if (!bound)
        return;
    err_t result = ERR_OK;
    tcp_pcb* listener = tcp_listen_with_backlog_and_err(bound, TCP_DEFAULT_LISTEN_BACKLOG, &result);
    if (!succeeded(result, m_events)) {
        tcp_close(bound);
        return;
    }
    listener->ttl = unicastTtl;
    tcp_arg(listener, this);
    tcp_accept(listener, [](void* self, tcp_pcb* client, err_t error) -> err_t {
        if (error != ERR_OK || !client)
            return ERR_VAL;
        Sockets& sockets = *static_cast<Sockets*>(self);
        const Connection& connection = sockets.adopt(*client, {fromLwip(client->remote_ip), client->remote_port});
        appendRecord(sockets.m_events, {Kind::Opened, connection.flow});
        return ERR_OK;
    });
    m_listeners[port] = listener;
}

void Sockets::stopListening(u16 port)
{
    if (const auto known = m_listeners.extract(port))
        tcp_close(known.mapped());
}

void Sockets::connect(const net::Endpoint& to)
{
    tcp_pcb* pcb = succeeded(m_interface.nextHop(to.address) ? ERR_OK : ERR_RTE, m_events) ? boundTcp(0) : nullptr;
    if (!pcb)
        return;
    Connection& connection = adopt(*pcb, to);
    const ip_addr_t server = toLwip(to.address, m_interface.lwip());
    const auto onOpened = [](void* argument, tcp_pcb* /*pcb*/, err_t /*error*/) -> err_t {
        const Connection& opened = *static_cast<Connection*>(argument);
        appendRecord(opened.sockets.m_events, {Kind::Opened, opened.flow});
        return ERR_OK;
    };
    if (succeeded(tcp_connect(pcb, &server, to.port, onOpened), m_events))
        appendRecord(m_events, {.kind = Kind::Bound, .number = pcb->local_port});
    else
        close(connection);
}

Sockets::Connection& Sockets::adopt(tcp_pcb& pcb, const net::Endpoint& remote)
{
    const net::Flow flow{{m_interface.address(), pcb.local_port}, remote, net::Transport::Tcp};
    Connection& connection = m_connections.try_emplace(flow, Connection{*this, flow, &pcb}).first->second;
    pcb.ttl = unicastTtl;
    tcp_nagle_disable(&pcb);
    tcp_arg(&pcb, &connection);
    tcp_recv(&pcb, [](void* argument, tcp_pcb* /*pcb*/, pbuf* data, err_t /*error*/) {
        Connection& receiver = *static_cast<Connection*>(argument);
        return receiver.sockets.receive(receiver, Buffer(data));
    });
    tcp_sent(&pcb, [](void* argument, tcp_pcb* /*pcb*/, u16_t /*size*/) -> err_t {
        writeQueued(*static_cast<Connection*>(argument));
        return ERR_OK;
    });
    // When lwIP reports an error, it has freed the connection already.
    tcp_err(&pcb, [](void* argument, err_t /*error*/) {
        const Connection& failed = *static_cast<Connection*>(argument);
        appendRecord(failed.sockets.m_events, {Kind::Closed, failed.flow});
        failed.sockets.m_connections.erase(net::Flow(failed.flow));
    });
    return connection;
}

err_t Sockets::receive(Connection& connection, Buffer data)
{
    if (!data) {
        appendRecord(m_events, {Kind::Closed, connection.flow});
        return close(connection);
    }
    const Bytes bytes = bytesIn(*data);
    appendRecord(m_events, {Kind::Received, connection.flow.reversed()}, bytes);
    tcp_recved(connection.pcb, static_cast<u16>(bytes.size()));
    // lwIP would delay the acknowledgement by 250 ms, and a sender that uses Nagle's algorithm would wait for it.
    tcp_set_flags(connection.pcb, TF_ACK_NOW);
    return ERR_OK;
}

void Sockets::send(const net::Flow& flow, ByteView bytes)
{
    constexpr std::size_t mostQueued = 64 << 20;
    if (flow.transport == net::Transport::Udp)
        return sendUdp(flow, bytes);
    const auto found = m_connections.find(flow);
    if (found == m_connections.end())
        return;
    std::deque<u8>& queued = found->second.queued;
    if (!succeeded(queued.size() < mostQueued ? ERR_OK : ERR_BUF, m_events))
        return;
    queued.insert(queued.end(), bytes.begin(), bytes.end());
    writeQueued(found->second);
}

void Sockets::writeQueued(Connection& connection)
{
    std::deque<u8>& queued = connection.queued;
    // If lwIP takes nothing more, it has bytes in flight, and their acknowledgement leads here again.
    while (const std::size_t size =
               std::min<std::size_t>({queued.size(), tcp_sndbuf(connection.pcb), connection.pcb->mss})) {
        const auto end = queued.begin() + static_cast<std::ptrdiff_t>(size);
        if (tcp_write(connection.pcb, Bytes(queued.begin(), end).data(), static_cast<u16>(size), TCP_WRITE_FLAG_COPY) !=
            ERR_OK)
            break;
        queued.erase(queued.begin(), end);
    }
    tcp_output(connection.pcb);
}

void Sockets::disconnect(const net::Flow& flow)
{
    if (const auto found = m_connections.find(flow); found != m_connections.end())
        close(found->second);
}

err_t Sockets::close(Connection& connection)
{
    tcp_pcb* pcb = connection.pcb;
    tcp_arg(pcb, nullptr);
    tcp_recv(pcb, nullptr);
    tcp_sent(pcb, nullptr);
    tcp_err(pcb, nullptr);
    m_connections.erase(net::Flow(connection.flow));
    if (tcp_close(pcb) == ERR_OK)
        return ERR_OK;
    tcp_abort(pcb);
    return ERR_ABRT;
}

void Sockets::reportUnacknowledged()
{
    for (const auto& [flow, connection] : m_connections) {
        const tcp_pcb& pcb = *connection.pcb;
        if (pcb.state >= ESTABLISHED && (!connection.queued.empty() || pcb.unsent || pcb.unacked))
            appendRecord(m_events, {Kind::Unacknowledged, flow});
    }
}

} // namespace reprowire::stack
