#include "core/peers/someip/service_peer.h"

#include "core/compose/splitting.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace reprowire::peers {

Nanoseconds expiryOf(const someip::Entry& entry, Nanoseconds now)
{
    return entry.ttl == someip::untilReboot ? INT64_MAX : now + entry.ttl * second;
}

ServicePeer::ServicePeer(const PeerContext& context, const Settings& settings)
    : Peer(context),
      m_service(context.scenario, settings.text("service")),
      m_ttl(std::clamp(settings.number<u32>("ttl").value_or(1), 1U, someip::untilReboot)),
      m_sdGroup(sdGroupOf(settings)),
      m_repeatAt(now() + settings.pause("initial_delay")),
      m_repetitionDelay(settings.pause("repetition_delay")),
      m_repetitionsLeft(std::min(settings.number<u32>("repetitions").value_or(0), 16U) + 1),
      m_assembler(std::bind_front(&ServicePeer::takeMessage, this))
{
    if (!m_sdGroup)
        return;
    network().openUdp(m_sdGroup->port);
    if (m_sdGroup->address.isMulticast())
        network().join(*m_sdGroup);
}

std::optional<net::Endpoint> ServicePeer::endpointSetting(const Settings& settings, std::string_view key) const
{
    const std::optional<net::Endpoint> endpoint = settings.endpoint(key);
    if (endpoint)
        network().requireReach(endpoint->address, key);
    return endpoint;
}

std::optional<net::Endpoint> ServicePeer::sdGroupOf(const Settings& settings) const
{
    // No standard gives a group for IPv6. This one is common on benches.
    if (!network().address().isV4() && !settings.tree("sd"))
        return orThrow(net::Endpoint::parse("[ff14::4:0]:30490"));
    return endpointSetting(settings, "sd");
}

void ServicePeer::receive(const net::Flow& flow, ByteView bytes)
{
    if (!m_assembler.receive(flow, bytes, now()))
        network().disconnect(flow.reversed());
}

void ServicePeer::connected(const net::Flow& flow, bool /*open*/)
{
    m_assembler.forgetStream(flow.reversed());
}

void ServicePeer::takeMessage(const net::Flow& flow, const someip::Message& message, bool valid)
{
    if (!message.header.isDiscovery() && !message.header.isCookie())
        return onMessage(flow, message);
    if (!message.discovery)
        return;
    if (!valid)
        return refuseSubscribes(flow, *message.discovery);
    const net::IpAddress& sender = flow.source.address;
    if (const auto reboot = m_rebootDetector.add({sender, flow.destination.address}, message, now());
        reboot && reboot->isNew) {
        m_assembler.forgetSegmentsOf(sender);
        onReboot(sender);
    }
    for (const someip::Entry& entry : message.discovery->entries) {
        const bool findsAny = entry.service == someip::anyService && entry.action() == someip::EntryAction::Find;
        if (entry.service == m_service.id() || findsAny)
            onEntry(flow, entry, message.discovery->optionsOf(entry));
    }
}

/// A Subscribe with a missing or malformed option gets a Nack. All other entries of such a message are ignored.
void ServicePeer::refuseSubscribes(const net::Flow& flow, const someip::Discovery& discovery)
{
    const someip::Option unusable{someip::Option::Role::Endpoint};
    for (const someip::Entry& entry : discovery.entries) {
        if (entry.service == m_service.id() && entry.action() == someip::EntryAction::Subscribe)
            onEntry(flow, entry, {&unusable});
    }
}

void ServicePeer::send(const net::Flow& flow, Bytes message)
{
    // vsomeip drops a larger datagram.
    constexpr std::size_t largestDatagram = 1416;
    if (flow.transport == net::Transport::Tcp || message.size() <= largestDatagram)
        return network().send(flow, std::move(message));
    const compose::Draft whole = orThrow(compose::Draft::decode(compose::Format::SomeIp, message));
    for (Bytes& segment : orThrow(compose::splitMessage(whole, compose::usualSegment)))
        network().send(flow, std::move(segment));
}

void ServicePeer::sendEntry(someip::Entry entry, const std::vector<someip::Option>& options,
                            std::optional<net::Endpoint> destination)
{
    entry.service = m_service.id();
    sendDiscovery(someip::makeDiscoveryMessage(entry, options), destination);
}

void ServicePeer::sendDiscovery(wire::Node tree, std::optional<net::Endpoint> destination)
{
    if (!m_sdGroup)
        return;
    const net::Endpoint to = destination.value_or(*m_sdGroup);
    u64& count = m_context.sessions[to.address];
    // The reboot flag is set until the session id first wraps.
    someip::setRebootFlag(tree, count < UINT16_MAX);
    someip::changeHeader(tree, {.session = nextSession(count)});
    network().send(udpFlow(m_sdGroup->port, to), encoded(tree));
}

bool ServicePeer::takeRepetition()
{
    if (m_repetitionsLeft == 0 || !isDue(m_repeatAt))
        return false;
    --m_repetitionsLeft;
    m_repeatAt = now() + m_repetitionDelay;
    m_repetitionDelay = std::min(2 * m_repetitionDelay, 3600 * second);
    return true;
}

void ServicePeer::deliver(const someip::Message& message) const
{
    network().deliver(m_service.jsonOf(message));
}

someip::Header ServicePeer::headerOf(const compose::Draft& message)
{
    return message.bytes().size() < someip::headerSize ? someip::Header() : someip::readHeader(message.bytes());
}

} // namespace reprowire::peers
