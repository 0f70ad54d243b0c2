#include "core/transmit/peer_set.h"

#include "core/net/subnet.h"
#include "core/transmit/route.h"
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
std::function<std::optional<compose::Outcome>()> PeerSet::start(PeerKind kind, const peers::Settings& settings)
{
    PeerHost* host = hostNamed(settings.text("name"));
    // The dry run comes to each step only once.
    if (host && !m_environment.sockets)
        throw StepError{
            phrase("there is already a peer named {}; give this one another name", printable(host->name()))};
    if (!host)
        host =
            m_hosts.emplace_back(std::make_unique<PeerHost>(m_environment, kind, settings, addressFor(settings, kind)))
                .get();
    const auto bootIfReady = [host]() -> std::optional<compose::Outcome> {
        if (!host->isReady())
            return std::nullopt;
        const std::string warning = host->peer() ? "" : host->refusalText();
        if (!host->peer())
            host->boot();
        return compose::Outcome{.text = warning, .warns = !warning.empty()};
    };
    if (const std::optional<compose::Outcome> outcome = bootIfReady())
        return [outcome] { return outcome; };
    return bootIfReady;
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
    return m_environment.sockets ? std::min(next, m_environment.sockets->due()) : next;
}

std::string PeerSet::refusalText() const
{
    for (const std::unique_ptr<PeerHost>& host : m_hosts) {
        if (std::string refusal = host->refusalText(); !refusal.empty())
            return refusal;
    }
    return {};
}

std::set<net::IpAddress> PeerSet::partnerAddresses() const
{
    std::set<net::IpAddress> addresses;
    for (const std::unique_ptr<PeerHost>& host : m_hosts) {
        if (host->peer())
            addresses.merge(host->peer()->partnerAddresses());
    }
    return addresses;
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

PeerAddress PeerSet::addressFor(const peers::Settings& settings, PeerKind kind) const
{
    const std::string interface = m_interface.empty() ? settings.text("interface") : m_interface;
    const std::vector<net::IpAddress> present = orThrow(addressesOf(interface));
    if (const std::optional<HostSettings> host = HostSettings::of(settings)) {
        checkOwnHost(interface, *host);
        return {interface, host->addresses.address, host};
    }
    if (settings.has("address")) {
        const std::optional<net::IpAddress> given = net::IpAddress::parse(settings.text("address"));
        if (!given)
            throw StepError{phrase("{}: \"{}\" is not an IP address", "address", printable(settings.text("address")))};
        if (std::ranges::find(present, *given) == present.end() && interfaceWith(*given) != interface)
            throw StepError{phrase("address: {0} does not have the address {1}. To make the peer a host of its own, "
                                   "add a prefix length, as in {1}/{2}",
                                   printable(interface), given->text(), given->isV4() ? 24 : 64)};
        return {interface, *given};
    }
    const net::IpAddress usable = orThrow(addressOf(interface));
    return {interface, usable.isLoopback() ? loopbackAddressFor(kind) : usable};
}

void PeerSet::checkOwnHost(const std::string& interface, const HostSettings& host) const
{
    if (interfaceWith(net::IpAddress::v4(0x7F000001)) == interface)
        throw StepError{phrase("a host of its own needs an Ethernet interface; choose one in place of {}, or remove "
                               "the peer's address, MAC address and VLAN",
                               printable(interface))};
    for (const std::unique_ptr<PeerHost>& other : m_hosts) {
        const PeerAddress& place = other->place();
        if (place.interface == interface && place.ownHost && place.ownHost->isSameHost(host) &&
            place.ownHost->addresses != host.addresses)
            throw StepError{phrase("the peer {} is on the same host, so give both the same prefix length, MAC address "
                                   "and gateway",
                                   printable(other->name()))};
    }
}

net::IpAddress PeerSet::loopbackAddressFor(PeerKind kind) const
{
    // On loopback, each peer gets an address of its own. The first participant is at 127.0.0.1, as real DDS stacks are.
    u32 first = 0x7F000001;
    if (kind != PeerKind::Participant)
        first = 0x7F000000U + (kind == PeerKind::Server ? 100U : 200U);
    u32 address = first + static_cast<u32>(std::count_if(m_hosts.begin(), m_hosts.end(),
                                                         [&](const auto& host) { return host->kind() == kind; }));
    // Another run may have a SOME/IP peer at that address. Participants do not collide, since their ports differ.
    constexpr u32 mostTried = 50;
    while (m_environment.sockets && kind != PeerKind::Participant && address < first + mostTried &&
           !SystemStack::isVacant(net::IpAddress::v4(address)))
        ++address;
    return net::IpAddress::v4(address);
}

} // namespace reprowire::transmit
