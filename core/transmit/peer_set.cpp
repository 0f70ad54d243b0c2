#include "core/transmit/peer_set.h"

#include "core/transmit/sockets.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::transmit {

using compose::orThrow;
using compose::PeerKind;
using compose::StepError;

PeerSet::PeerSet(const compose::Scenario& scenario, PeerSockets* sockets, std::string interface,
                 ReceiveCallback onReceive)
    : m_environment{scenario, sockets, std::move(onReceive)}, m_interface(std::move(interface))
{
}

/// When a repeated scenario comes to this step again, a peer that is still running is left as it is.
void PeerSet::start(PeerKind kind, const peers::Settings& settings)
{
    PeerHost* host = hostNamed(settings.text("name"));
    // The dry run comes to each step only once.
    if (host && !m_environment.sockets)
        throw StepError{
            phrase("there is already a peer named {}; give this one another name", printable(host->name()))};
    if (!host) {
        const std::string interface = m_interface.empty() ? settings.text("interface") : m_interface;
        const net::IpAddress address = addressFor(settings, interface, kind);
        host =
            m_hosts.emplace_back(std::make_unique<PeerHost>(m_environment, kind, settings, interface, address)).get();
    }
    if (!host->peer())
        host->boot();
}

const peers::Peer* PeerSet::perform(std::size_t step, const peers::Settings& settings)
{
    m_environment.step = step;
    PeerHost& host = hostFor(settings);
    host.perform(settings);
    return host.peer();
}

const peers::Peer& PeerSet::awaited(const peers::Settings& settings)
{
    return hostFor(settings).runningPeer();
}

bool PeerSet::sendAs(const std::string& name, const compose::Draft& message)
{
    PeerHost* host = hostNamed(name);
    if (!host)
        throw StepError{phrase("the peer {} is not running", printable(name))};
    return host->sendAs(message);
}

Nanoseconds PeerSet::tick()
{
    Nanoseconds next = INT64_MAX;
    for (const std::unique_ptr<PeerHost>& host : m_hosts)
        next = std::min(next, host->tick());
    return next;
}

std::string PeerSet::refusalText() const
{
    for (const std::unique_ptr<PeerHost>& host : m_hosts) {
        if (std::string refusal = host->peer() ? host->peer()->refusalText() : ""; !refusal.empty())
            return refusal;
    }
    return {};
}

void PeerSet::sayGoodbye()
{
    for (auto host = m_hosts.rbegin(); host != m_hosts.rend(); ++host)
        (*host)->sayGoodbye();
}

void PeerSet::endFaults()
{
    for (const std::unique_ptr<PeerHost>& host : m_hosts)
        host->endFaults();
}

PeerHost* PeerSet::hostNamed(const std::string& name) const
{
    const auto found = std::find_if(m_hosts.begin(), m_hosts.end(),
                                    [&](const auto& host) { return equalIgnoringCase(host->name(), name); });
    return found == m_hosts.end() ? nullptr : found->get();
}

PeerHost& PeerSet::hostFor(const peers::Settings& settings) const
{
    const std::optional<PeerKind> kind = settings.action().handler.peerKind();
    const auto found = std::find_if(m_hosts.rbegin(), m_hosts.rend(), [&](const auto& host) {
        const bool hasState = !settings.has("state") || !host->peer() ||
                              host->peer()->countOf(settings.choice<compose::PeerState>("state"));
        return (!kind || kind == host->kind()) && hasState &&
               (!settings.has("peer") || settings.is("peer", host->name()));
    });
    if (found != m_hosts.rend())
        return **found;
    const std::string name = settings.text("peer");
    if (!name.empty() && !hostNamed(name))
        throw StepError{phrase("no peer named {} has been started", printable(name))};
    if (settings.has("state"))
        throw StepError{name.empty() ? phrase("no peer that has this state has been started")
                                     : phrase("the peer {} has no such state", printable(name))};
    throw StepError{name.empty() ? phrase("no peer that supports this step has been started")
                                 : phrase("the peer {} does not support this step", printable(name))};
}

net::IpAddress PeerSet::addressFor(const peers::Settings& settings, const std::string& interface, PeerKind kind) const
{
    const net::IpAddress interfaceAddress = orThrow(addressOf(interface));
    if (settings.has("address")) {
        const std::optional<net::IpAddress> given = net::IpAddress::parse(settings.text("address"));
        if (!given || !given->isV4() || interfaceWith(*given) != interface)
            throw StepError{phrase("address: {} has no IPv4 address {}", printable(interface),
                                   printable(settings.text("address")))};
        return *given;
    }
    if (!interfaceAddress.isLoopback())
        return interfaceAddress;

    // On loopback, each peer gets an address of its own. The first participant is at 127.0.0.1, as real DDS stacks are.
    u32 first = 0x7F000001;
    if (kind != PeerKind::Participant)
        first = 0x7F000000U + (kind == PeerKind::Server ? 100U : 200U);
    u32 address = first + static_cast<u32>(std::count_if(m_hosts.begin(), m_hosts.end(),
                                                         [&](const auto& host) { return host->kind() == kind; }));
    // Another run may have a SOME/IP peer at that address. Participants do not collide, since their ports differ.
    constexpr u32 mostTried = 50;
    while (m_environment.sockets && kind != PeerKind::Participant && address < first + mostTried &&
           !PeerSockets::isVacant(net::IpAddress::v4(address)))
        ++address;
    return net::IpAddress::v4(address);
}

} // namespace reprowire::transmit
