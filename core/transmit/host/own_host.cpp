#include "core/transmit/host/own_host.h"

#include "core/net/subnet.h"
#include "core/transmit/clock.h"

#include <algorithm>

namespace reprowire::transmit {

using net::Transport;

OwnHost::OwnHost(Link& link, TrafficLog& trafficLog, std::unique_ptr<StackProcess> stack, const HostSettings& settings,
                 std::size_t mtu, std::string name)
    : m_link(link), m_trafficLog(trafficLog), m_stack(std::move(stack)), m_settings(settings), m_name(std::move(name))
{
    m_stack->request({.kind = Kind::Configure, .number = static_cast<u32>(std::min<std::size_t>(mtu, UINT16_MAX))},
                     bytesOf(settings.addresses));
}

std::string OwnHost::warningText() const
{
    constexpr u32 suspiciousMilliseconds = 400;
    const auto unresolved = std::ranges::find_if(m_backlog, [](const StackRecord& record) {
        return record.kind == Kind::Resolving && record.number >= suspiciousMilliseconds;
    });
    return m_conflict.empty() && unresolved != m_backlog.end() ? unresolvedText(unresolved->flow.destination.address)
                                                               : m_conflict;
}

void OwnHost::noteConflict(const std::string& holder)
{
    if (m_conflict.empty())
        m_conflict = phrase("the address {} is in use by {}; disconnect that host, or choose another address",
                            m_settings.text(), holder);
}

std::string OwnHost::unresolvedText(const net::IpAddress& destination) const
{
    const HostAddresses& own = m_settings.addresses;
    const bool isNeighbour = isLinkLocal(destination) || isInSubnet(destination, own.address, own.prefixLength);
    const std::string neighbour = (isNeighbour ? destination : own.gateway).text();
    return destination.isV4()
               ? phrase("{} does not answer the ARP requests of {}", neighbour, m_settings.text())
               : phrase("{} does not answer the neighbour solicitations of {}", neighbour, m_settings.text());
}

std::string OwnHost::textOf(StackError error, const net::Flow& flow) const
{
    const std::string destination = flow.destination.text();
    switch (error) {
    case StackError::OutsideSubnet:
        return phrase("cannot send to {}: it is outside {}; change the prefix length, or give a gateway", destination,
                      m_settings.text());
    case StackError::PortInUse: return phrase("another peer of this host has port {} already", flow.source.port);
    case StackError::TooLarge:
        return flow.transport == Transport::Udp
                   ? phrase("cannot send to {}: the message is too large for a datagram", destination)
                   : phrase("{} is not reading, and {} MB are waiting to be sent to it", destination, 64);
    case StackError::Other: break;
    }
    return phrase("the host's TCP/IP stack cannot serve {}", destination);
}

Result<u16> OwnHost::call(const StackRecord& request, ByteView bytes)
{
    m_stack->request(request, bytes);
    m_answer = {};
    if (const Result<> done = m_link.flush(); !done)
        return tl::make_unexpected(done.error());
    if (m_answer.kind == Kind::Failed)
        return tl::make_unexpected(textOf(static_cast<StackError>(m_answer.number), request.flow));
    return static_cast<u16>(m_answer.number);
}

bool OwnHost::hasUdpPort(u16 port) const
{
    return std::ranges::any_of(m_udpPorts, [&](const auto& entry) { return entry.first.port == port; });
}

bool OwnHost::hasJoined(const net::IpAddress& group) const
{
    return std::ranges::any_of(m_udpPorts, [&](const auto& entry) { return entry.first.address == group; });
}

Result<u16> OwnHost::openUdp(Owner& owner, const net::Endpoint& local)
{
    // A participant also asks for loopback, which nobody else can reach on this host.
    if (local.address != address() && !local.address.isMulticast())
        return local.port;
    Result<u16> port = hasUdpPort(local.port) ? local.port : call({Kind::OpenUdp, {local}});
    if (port && local.address.isMulticast() && !hasJoined(local.address))
        port = call({Kind::Join, {{}, local}}).map([&](u16 /*none*/) { return *port; });
    if (!port)
        return port;
    std::vector<Owner*>& owners = m_udpPorts[{local.address, *port}];
    if (std::ranges::find(owners, &owner) == owners.end())
        owners.push_back(&owner);
    return port;
}

Result<> OwnHost::listen(Owner& owner, const net::Endpoint& local)
{
    return call({Kind::Listen, {local}}).map([&](u16 /*none*/) { m_listeners[local.port] = &owner; });
}

Result<> OwnHost::connect(Owner& owner, const net::IpAddress& /*from*/, const net::Endpoint& to)
{
    std::erase_if(m_connections, [&](const auto& entry) {
        const bool isAbandoned = entry.second.owner == &owner && !entry.second.isOpen;
        if (isAbandoned)
            m_stack->request({Kind::Disconnect, entry.first});
        return isAbandoned;
    });
    // The SYN leaves before its port is known here.
    const net::Flow connecting{{}, to, Transport::Tcp};
    m_connections[connecting] = {&owner};
    const Result<u16> port = call({Kind::Connect, connecting});
    m_connections.erase(connecting);
    return port.map([&](u16 bound) { m_connections[{{address(), bound}, to, Transport::Tcp}] = {&owner}; });
}

Result<> OwnHost::disconnect(const net::Flow& flow)
{
    m_arrivals.push_back({{Kind::Closed, flow}, {}});
    return call({Kind::Disconnect, flow}).map([](u16 /*none*/) {});
}

Result<bool> OwnHost::send(Owner& sender, const net::Flow& flow, ByteView bytes)
{
    const bool isUdp = flow.transport == Transport::Udp;
    if (isUdp ? !m_udpPorts.contains(flow.source) : !m_connections.contains(flow))
        return false;
    // What the host sends to itself is never in a frame.
    const bool isLocal = flow.destination.address == address();
    if (isLocal)
        m_trafficLog.add(TrafficLog::Way::Out, wallNow(), flow, bytes,
                         {sender.name(), reachesOtherPeer(&sender, flow)});
    if (isUdp && m_udpPorts.contains(flow.destination))
        m_arrivals.push_back({{Kind::Received, flow}, {bytes.begin(), bytes.end()}});
    if (isUdp && isLocal)
        return true;
    if (isUdp)
        m_lastDatagrams[flow.destination.address] = {&sender, flow};
    return call({Kind::Send, flow}, bytes).map([](u16 /*none*/) { return true; });
}

Result<> OwnHost::closeAll(const Owner& owner)
{
    for (auto entry = m_udpPorts.begin(); entry != m_udpPorts.end();) {
        const net::Endpoint local = entry->first;
        std::erase(entry->second, &owner);
        entry = entry->second.empty() ? m_udpPorts.erase(entry) : std::next(entry);
        if (local.address.isMulticast() && !hasJoined(local.address))
            m_stack->request({Kind::Leave, {{}, local}});
        if (!hasUdpPort(local.port))
            m_stack->request({Kind::CloseUdp, {local}});
    }
    for (const auto& [flow, connection] : m_connections) {
        if (connection.owner == &owner)
            m_stack->request({Kind::Disconnect, flow});
    }
    for (const auto& [port, listener] : m_listeners) {
        if (listener == &owner)
            m_stack->request({Kind::StopListening, {{address(), port}}});
    }
    Result<> closed = m_link.flush();
    std::erase_if(m_connections, [&](const auto& entry) { return entry.second.owner == &owner; });
    std::erase_if(m_listeners, [&](const auto& entry) { return entry.second == &owner; });
    std::erase_if(m_lastDatagrams, [&](const auto& entry) { return entry.second.first == &owner; });
    m_fragmentSender = {};
    return closed;
}

bool OwnHost::isMeantForHost(const HostFrame& frame) const
{
    constexpr u64 groupBit = u64{1} << 40;
    const net::Packet& packet = frame.packet;
    const u64 ownMac = m_settings.addresses.mac;
    if (packet.destinationMac != ownMac && (packet.destinationMac & groupBit) == 0)
        return false;
    // A gratuitous ARP, which asks for its own sender, updates the cache.
    if (!packet.isIp)
        return address().isV4() && frame.resolution &&
               (frame.resolution->target == address() || frame.resolution->asker == address() ||
                frame.resolution->asker == frame.resolution->target);

    const net::IpAddress& destination = packet.flow.destination.address;
    if (destination.isV4() != address().isV4())
        return false;
    if (!destination.isMulticast())
        return destination == address() || (!address().isV4() && isLinkLocal(destination));
    if (packet.flow.transport != Transport::None)
        return packet.fragment ? hasJoined(destination) : m_udpPorts.contains(packet.flow.destination);
    if (frame.resolution && frame.resolution->isRequest) {
        // The link-local address ends with the last three bytes of the MAC address.
        const net::IpAddress& target = frame.resolution->target;
        return target == address() || (isLinkLocal(target) && ((target.low ^ ownMac) & 0xFFFFFF) == 0);
    }
    const net::IpAddress allHosts =
        address().isV4() ? net::IpAddress::v4(0xE0000001) : net::IpAddress{u64{0xFF02} << 48, 1};
    return destination == allHosts || hasJoined(destination);
}

bool OwnHost::take(const HostFrame& frame)
{
    if (frame.packet.vlan != m_settings.vlan || frame.tagCount > 1)
        return false;
    if (frame.claims(address())) {
        const bool isNews = m_conflict.empty();
        noteConflict(net::macText(frame.packet.sourceMac));
        return isNews;
    }
    if (!isReady() || !isMeantForHost(frame))
        return false;
    if (!frame.packet.fragment)
        m_stack->request({Kind::Frame}, frame.withoutTag());
    else if (const std::optional<Bytes> payload = m_reassembler.add(frame.packet, steadyNow()))
        m_stack->request({Kind::Datagram, frame.packet.flow, frame.packet.ipProtocol}, *payload);
    return true;
}

Result<> OwnHost::exchange()
{
    // The stack cannot report by itself what its timers do. The shortest of them has 100 ms.
    constexpr Nanoseconds period = 25 * millisecond;
    m_exchangeAt = steadyNow() + period;
    Result<std::vector<StackProcess::Event>> events = m_stack->exchange();
    if (!events)
        return failure("{}: {}", m_settings.text(), events.error());
    m_backlog.clear();
    for (StackProcess::Event& event : *events) {
        if (event.kind == Kind::Frame) {
            if (Result<> sent = transmit(event.bytes); !sent)
                return sent;
        } else if (event.kind == Kind::Bound || event.kind == Kind::Failed) {
            m_answer = event;
        } else if (event.kind == Kind::Resolving || event.kind == Kind::Unacknowledged) {
            m_backlog.push_back(event);
        } else {
            m_arrivals.push_back(std::move(event));
        }
    }
    return {};
}

IpStack::Owner* OwnHost::senderOf(const net::Flow& flow) const
{
    if (flow.transport == Transport::Udp) {
        const auto datagram = m_lastDatagrams.find(flow.destination.address);
        if (datagram != m_lastDatagrams.end() && datagram->second.second.source == flow.source)
            return datagram->second.first;
        const auto port = m_udpPorts.find(flow.source);
        return port == m_udpPorts.end() ? nullptr : port->second.front();
    }
    if (flow.transport != Transport::Tcp)
        return nullptr;
    for (const net::Flow& key : {flow, net::Flow{{}, flow.destination, Transport::Tcp}}) {
        if (const auto connection = m_connections.find(key); connection != m_connections.end())
            return connection->second.owner;
    }
    const auto listener = m_listeners.find(flow.source.port);
    return listener == m_listeners.end() ? nullptr : listener->second;
}

bool OwnHost::reachesOtherPeer(const Owner* sender, const net::Flow& flow) const
{
    if (flow.transport == Transport::Tcp)
        return m_connections.contains(flow.reversed());
    const auto port = m_udpPorts.find(flow.destination);
    return port != m_udpPorts.end() &&
           std::ranges::any_of(port->second, [&](const Owner* owner) { return owner != sender; });
}

Result<> OwnHost::transmit(ByteView frame)
{
    const net::Packet packet = HostFrame(frame).packet;
    if (packet.fragment.value_or(net::Fragment()).offset == 0)
        m_fragmentSender = {senderOf(packet.flow), packet.flow};
    const auto [sender, flow] = m_fragmentSender;
    const std::optional<u8> priority = sender ? sender->priority() : m_settings.priority;
    const TrafficLog::OwnSender logged{sender ? sender->name() : m_name, reachesOtherPeer(sender, flow)};
    if (m_settings.vlan == 0 && !priority)
        return m_link.transmit(*this, frame, logged);
    return m_link.transmit(*this, withTag(frame, m_settings.vlan, priority.value_or(0)), logged);
}

Nanoseconds OwnHost::due() const
{
    return m_arrivals.empty() ? std::min(m_exchangeAt, m_probeAt.value_or(INT64_MAX)) : 0;
}

Result<> OwnHost::serve()
{
    // RFC 5227 waits for seconds. A device on a bench answers within milliseconds.
    constexpr int probes = 2;
    constexpr Nanoseconds probePeriod = 100 * millisecond;
    const Nanoseconds now = steadyNow();
    if (m_probeAt && now >= *m_probeAt) {
        m_probeAt = m_probeCount++ < probes ? std::optional(now + probePeriod) : std::nullopt;
        m_stack->request({m_probeAt ? Kind::Probe : Kind::Start});
    }
    if (Result<> done = now >= m_exchangeAt ? exchange() : Result<>(); !done)
        return done;
    if (Result<> flushed = m_link.flush(); !flushed)
        return flushed;
    for (const StackProcess::Event& event : std::exchange(m_arrivals, {}))
        deliver(event);
    return {};
}

void OwnHost::deliver(const StackProcess::Event& event)
{
    const net::Flow& flow = event.flow;
    if (event.kind == Kind::Opened) {
        deliverOpening(flow);
    } else if (event.kind == Kind::Closed) {
        if (const auto closed = m_connections.extract(flow); closed && closed.mapped().isOpen)
            closed.mapped().owner->connected(flow, false);
    } else if (event.kind == Kind::Unresolved) {
        if (const auto datagram = m_lastDatagrams.extract(flow.destination.address))
            datagram.mapped().first->sendFailed(datagram.mapped().second, unresolvedText(flow.destination.address));
    } else if (flow.transport == Transport::Tcp) {
        if (const auto connection = m_connections.find(flow.reversed()); connection != m_connections.end())
            connection->second.owner->receive(flow, event.bytes);
    } else if (const auto port = m_udpPorts.find(flow.destination); port != m_udpPorts.end()) {
        for (Owner* owner : std::vector(port->second))
            owner->receive(flow, event.bytes);
    }
}

void OwnHost::deliverOpening(const net::Flow& flow)
{
    if (const auto listener = m_listeners.find(flow.source.port); listener != m_listeners.end())
        m_connections[flow] = {listener->second};
    else if (flow.destination.address == address())
        m_trafficLog.addControl(wallNow(), flow, TrafficLog::Control::Open);
    const auto connection = m_connections.find(flow);
    // The peer may have left while the connection was opening.
    if (connection == m_connections.end())
        return m_stack->request({Kind::Disconnect, flow});
    connection->second.isOpen = true;
    connection->second.owner->connected(flow, true);
}

std::optional<net::Endpoint> OwnHost::slowReceiver() const
{
    for (const StackRecord& record : m_backlog) {
        if (record.kind == Kind::Unacknowledged)
            return record.flow.destination;
        if (const auto datagram = m_lastDatagrams.find(record.flow.destination.address);
            datagram != m_lastDatagrams.end())
            return datagram->second.second.destination;
    }
    return std::nullopt;
}

} // namespace reprowire::transmit
