#include "tests/support/memory_network.h"

#include "core/transmit/traffic_log.h"
#include "tests/support/drafts.h"
#include "tests/support/support.h"

namespace reprowire::test {

MemoryNetwork::Host& MemoryNetwork::Host::act(const std::string& step)
{
    m_peer->act(m_network.settingsOf(step));
    return *this;
}

void MemoryNetwork::Host::boot(MakePeer make, const std::string& step)
{
    for (const net::Flow& flow : std::exchange(m_connections, {}))
        disconnect(flow);
    m_udpPorts.clear();
    m_tcpPorts.clear();
    m_sessions.clear();
    m_peer = make({*this, m_network.m_scenario, m_sessions}, m_network.settingsOf(step));
}

u16 MemoryNetwork::Host::openUdp(u16 port)
{
    return m_udpPorts.insert({m_address, port != 0 ? port : m_nextPort++}).first->port;
}

void MemoryNetwork::Host::connect(const net::Endpoint& to)
{
    m_network.after(latency, [this, flow = net::Flow{{m_address, m_nextPort++}, to, net::Transport::Tcp}] {
        for (Host& server : m_network.m_hosts) {
            if (!server.m_tcpPorts.contains(flow.destination))
                continue;
            server.m_connections.insert(flow.reversed());
            m_connections.insert(flow);
            server.m_peer->connected(flow.reversed(), true);
            m_peer->connected(flow, true);
        }
    });
}

void MemoryNetwork::Host::disconnect(const net::Flow& flow)
{
    m_network.after(latency, [this, flow] {
        m_network.close(flow);
        m_network.close(flow.reversed());
    });
}

void MemoryNetwork::Host::send(const net::Flow& flow, Bytes message)
{
    const Packet& packet = sent.emplace_back(Packet{flow, std::move(message)});
    if (flow.transport == net::Transport::Tcp)
        m_network.sendOnConnection(packet);
    else if (!isUnplugged)
        m_network.sendDatagram(packet);
}

MemoryNetwork::Host& MemoryNetwork::start(MakePeer make, const std::string& step)
{
    Host& host = m_hosts.emplace_back(*this, net::IpAddress::v4(0xC0000201 + static_cast<u32>(m_hosts.size())));
    host.boot(make, step);
    return host;
}

peers::Settings MemoryNetwork::settingsOf(const std::string& step) const
{
    return {*scenarioOf("steps:\n- " + step).steps.front(), m_scenario};
}

void MemoryNetwork::sendDatagram(const Packet& packet)
{
    m_datagrams.emplace_back(m_now, packet);
    for (Host& host : m_hosts) {
        if (!host.m_udpPorts.contains(packet.flow.destination) || chance(conditions.lossPercent))
            continue;
        for (int copies = chance(conditions.duplicatePercent) ? 2 : 1; copies > 0; --copies) {
            const auto jitter = static_cast<Nanoseconds>(m_random() % static_cast<u64>(conditions.jitter + 1));
            after(latency + jitter, [&host, packet] {
                if (!host.isUnplugged && host.m_udpPorts.contains(packet.flow.destination))
                    host.m_peer->receive(packet.flow, packet.bytes);
            });
        }
    }
}

void MemoryNetwork::sendOnConnection(const Packet& packet)
{
    for (ByteView rest = packet.bytes; !rest.empty();) {
        const ByteView piece = rest.first(1 + m_random() % rest.size());
        rest = rest.subspan(piece.size());
        after(latency, [this, flow = packet.flow, bytes = Bytes(piece.begin(), piece.end())] {
            for (const Host& host : m_hosts) {
                if (host.m_connections.contains(flow.reversed()))
                    host.m_peer->receive(flow, bytes);
            }
        });
    }
}

void MemoryNetwork::close(const net::Flow& flow)
{
    for (Host& host : m_hosts) {
        if (host.m_connections.erase(flow) > 0)
            host.m_peer->connected(flow, false);
    }
}

bool MemoryNetwork::runUntil(const std::function<bool()>& condition, Nanoseconds limit)
{
    for (const Nanoseconds end = m_now + limit;;) {
        while (!m_events.empty() && m_events.begin()->first <= m_now)
            m_events.extract(m_events.begin()).mapped()();
        Nanoseconds next = end;
        for (const Host& host : m_hosts)
            next = std::min(next, host.m_peer->tick());
        if (condition())
            return true;
        if (m_now >= end)
            return false;
        if (!m_events.empty())
            next = std::min(next, m_events.begin()->first);
        m_now = std::max(next, m_now + 1);
    }
}

void MemoryNetwork::runFor(Nanoseconds time)
{
    runUntil([] { return false; }, time);
}

QString MemoryNetwork::capture() const
{
    transmit::TrafficLog log;
    for (const auto& [time, packet] : m_datagrams)
        log.add(transmit::TrafficLog::Way::Out, 1'700'000'000 * second + time, packet.flow, packet.bytes);
    return writeFile("memory.pcapng", log.take());
}

} // namespace reprowire::test
