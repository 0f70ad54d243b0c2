#include "core/transmit/peer_set.h"

#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"
#include "core/util/text.h"

#include <nlohmann/json.hpp>

namespace reprowire::transmit {

using compose::PeerKind;
using peers::orThrow;
using peers::StepError;

/// One peer, through its reboots.
class PeerSet::PeerHost final : public peers::Network, public PeerSockets::User, public compose::HostSteps {
public:
    PeerHost(PeerSet& peerSet, PeerKind peerKind, const peers::Settings& settings, std::string interface,
             net::IpAddress address)
        : name(settings.text("name")),
          kind(peerKind),
          faults(peerSet.m_scenario.loadedDefinitions,
                 [&peerSet](const net::Flow& flow, ByteView bytes) {
                     if (peerSet.m_sockets)
                         peerSet.m_sockets->send(flow, bytes);
                 }),
          m_peers(peerSet),
          m_interface(std::move(interface)),
          m_address(address),
          m_start(settings)
    {
    }
    PeerHost(const PeerHost&) = delete;
    ~PeerHost() override { vanish(); }

    void boot()
    {
        vanish();
        faults.speak();
        const peers::Context context{*this, m_peers.m_scenario, m_peers.m_sessions[m_address]};
        peer = (kind == PeerKind::Client   ? peers::makeClient
                : kind == PeerKind::Server ? peers::makeServer
                                           : peers::makeParticipant)(context, m_start);
        for (const peers::Settings& settings : m_standing)
            peer->act(settings);
    }

    void vanish()
    {
        peer.reset();
        if (m_peers.m_sockets)
            m_peers.m_sockets->closeAll(*this);
    }

    peers::Peer& runningPeer() const
    {
        if (!peer)
            throw StepError{phrase("the peer {} has left; reboot it first", printable(name))};
        return *peer;
    }

    /// Runs a step of the peer, and remembers it if it must run again after a reboot.
    void act(const peers::Settings& settings)
    {
        using enum compose::Action::AfterReboot;
        runningPeer().act(settings);
        const compose::Action::AfterReboot afterReboot = settings.action().traits.afterReboot;
        if (afterReboot == Forget || (afterReboot == RestoreIfCyclic && !settings.has("cycle")))
            return;
        const auto isSame = [&](const peers::Settings& earlier) { return earlier.identity() == settings.identity(); };
        if (afterReboot == RestoreInPlace && std::any_of(m_standing.begin(), m_standing.end(), isSame))
            return;
        std::erase_if(m_standing, isSame);
        m_standing.push_back(settings);
    }

    void injectFault(const peers::Settings& settings) override
    {
        runningPeer();
        faults.add(settings);
    }
    void silence(const peers::Settings& /*settings*/) override
    {
        runningPeer();
        faults.fallSilent();
    }
    void clearFaults(const peers::Settings& /*settings*/) override
    {
        peers::Peer& running = runningPeer();
        faults.clear();
        running.clearFaults();
    }
    void reboot(const peers::Settings& /*settings*/) override
    {
        m_peers.m_sessions[m_address].clear();
        boot();
    }
    void leave(const peers::Settings& /*settings*/) override
    {
        runningPeer().leave();
        vanish();
    }

    Nanoseconds now() const override { return steadyNow(); }
    Nanoseconds wallTime() const override { return wallNow(); }
    net::IpAddress address() const override { return m_address; }
    u16 openUdp(u16 port) override { return open({m_address, port}); }
    void join(const net::Endpoint& place) override { open(place); }
    void listen(u16 port) override
    {
        if (m_peers.m_sockets)
            orThrow(m_peers.m_sockets->listen(*this, {m_address, port}));
    }
    void connect(const net::Endpoint& to) override { m_peers.m_sockets->connect(*this, m_address, to); }
    void disconnect(const net::Flow& flow) override { m_peers.m_sockets->disconnect(flow); }
    void send(const net::Flow& flow, Bytes message) override { faults.send(flow, std::move(message), now()); }
    void deliver(const nlohmann::ordered_json& received) override
    {
        if (m_peers.m_onReceive)
            m_peers.m_onReceive(received.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace));
    }

    void receive(const net::Flow& flow, ByteView bytes) override
    {
        if (faults.admits(flow, bytes))
            peer->receive(flow, bytes);
    }
    void connected(const net::Flow& flow, bool open) override { peer->connected(flow, open); }

    const std::string name;
    const PeerKind kind;
    peers::Faults faults;
    /// Null once it has left.
    std::unique_ptr<peers::Peer> peer;

private:
    u16 open(const net::Endpoint& place)
    {
        return m_peers.m_sockets ? orThrow(m_peers.m_sockets->openUdp(*this, place, m_interface))
               : place.port      ? place.port
                                 : firstEphemeralPort;
    }

    PeerSet& m_peers;
    const std::string m_interface;
    const net::IpAddress m_address;
    const peers::Settings m_start;
    std::vector<peers::Settings> m_standing;
};

PeerSet::PeerSet(const compose::Scenario& scenario, PeerSockets* sockets, std::string interface,
                 ReceiveCallback onReceive)
    : m_scenario(scenario), m_sockets(sockets), m_interface(std::move(interface)), m_onReceive(std::move(onReceive))
{
}

PeerSet::~PeerSet() = default;

const peers::Peer* PeerSet::perform(const peers::Settings& settings)
{
    PeerHost& host = hostFor(settings);
    if (const compose::StepHandler& handler = settings.action().handler; handler.belongsTo<compose::HostSteps>())
        handler.call(host, settings);
    else
        host.act(settings);
    return host.peer.get();
}

const peers::Peer& PeerSet::awaited(const peers::Settings& settings)
{
    return hostFor(settings).runningPeer();
}

/// When a repeated scenario comes to this step again, a peer that is still running is left as it is.
void PeerSet::start(PeerKind kind, const peers::Settings& settings)
{
    const auto known =
        std::find_if(m_hosts.begin(), m_hosts.end(), [&](const auto& host) { return settings.is("name", host->name); });
    if (known != m_hosts.end() && !m_sockets)
        throw StepError{
            fmt::format("there is a peer named {} already; give this one another name", printable((*known)->name))};
    if (known == m_hosts.end()) {
        const std::string interface = m_interface.empty() ? settings.text("interface") : m_interface;
        m_hosts.push_back(
            std::make_unique<PeerHost>(*this, kind, settings, interface, addressFor(settings, interface, kind)));
    }
    PeerHost& host =
        **std::find_if(m_hosts.begin(), m_hosts.end(), [&](const auto& one) { return settings.is("name", one->name); });
    if (!host.peer)
        host.boot();
}

PeerSet::PeerHost& PeerSet::hostFor(const peers::Settings& settings)
{
    const auto found = std::find_if(m_hosts.rbegin(), m_hosts.rend(), [&](const auto& host) {
        const bool hasState =
            !settings.has("state") || !host->peer || host->peer->countOf(settings.choice<compose::PeerState>("state"));
        return settings.action().handler.peerKind().value_or(host->kind) == host->kind && hasState &&
               (!settings.has("peer") || settings.is("peer", host->name));
    });
    if (found == m_hosts.rend())
        throw StepError{fmt::format("no peer{} that {} has been started",
                                    settings.has("peer") ? " named " + printable(settings.text("peer")) : "",
                                    settings.has("state") ? "has this state" : "can do this")};
    return **found;
}

net::IpAddress PeerSet::addressFor(const peers::Settings& settings, const std::string& interface, PeerKind kind) const
{
    const net::IpAddress usual = orThrow(addressOf(interface));
    if (settings.has("address")) {
        const std::optional<net::IpAddress> given = net::IpAddress::parse(settings.text("address"));
        if (!given || !given->isV4() || interfaceWith(*given) != interface)
            throw StepError{fmt::format("address: {} has no IPv4 address {}", printable(interface),
                                        printable(settings.text("address")))};
        return *given;
    }
    // On loopback each is a host of its own. Real DDS stacks are at 127.0.0.1, and so is the first participant.
    const auto earlier = static_cast<u32>(
        std::count_if(m_hosts.begin(), m_hosts.end(), [&](const auto& host) { return host->kind == kind; }));
    const u32 first = kind == PeerKind::Server ? 100 : kind == PeerKind::Client ? 200 : 1;
    if (!usual.isLoopback())
        return usual;
    // Another run may be there. A participant's ports are its own anyway.
    constexpr u32 mostTried = 50;
    u32 host = 0x7F000000 + first + earlier;
    while (m_sockets && kind != PeerKind::Participant && host < 0x7F000000 + first + mostTried &&
           !PeerSockets::isVacant(net::IpAddress::v4(host)))
        ++host;
    return net::IpAddress::v4(host);
}

void PeerSet::send(const std::string& name, const compose::Draft& message)
{
    const auto found = std::find_if(m_hosts.begin(), m_hosts.end(),
                                    [&](const auto& host) { return equalIgnoringCase(host->name, name); });
    if (found == m_hosts.end() || !(*found)->peer)
        throw StepError{fmt::format("the peer {} is not running", printable(name))};
    if (((*found)->kind == PeerKind::Participant) != (message.format() == compose::Format::Rtps))
        throw StepError{"a participant sends RTPS messages, and a client or a server the others"};
    if (m_sockets)
        (*found)->peer->sendAs(message);
}

Nanoseconds PeerSet::tick()
{
    Nanoseconds next = INT64_MAX;
    for (const std::unique_ptr<PeerHost>& host : m_hosts) {
        if (host->peer)
            next = std::min(next, host->peer->tick());
        next = std::min(next, host->faults.tick(steadyNow()));
    }
    return next;
}

void PeerSet::leave()
{
    for (auto host = m_hosts.rbegin(); host != m_hosts.rend(); ++host) {
        if ((*host)->peer)
            (*host)->peer->leave();
    }
}

} // namespace reprowire::transmit
