#include "core/transmit/cast.h"

#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"
#include "core/wire/text.h"

#include <nlohmann/json.hpp>

namespace reprowire::transmit {

using compose::Action;
using peers::orRefuse;
using peers::Refusal;

/// One peer, through its reboots.
class Cast::Role final : public peers::Network, public PeerSockets::User {
public:
    Role(Cast& cast, const compose::Step& step, const peers::Settings& settings, std::string interface,
         net::IpAddress address)
        : name(settings.text("name")),
          kind(step.action->peers),
          faults(cast.m_scenario.catalog,
                 [&cast](const net::Flow& flow, ByteView bytes) {
                     if (cast.m_sockets)
                         cast.m_sockets->send(flow, bytes);
                 }),
          m_cast(cast),
          m_interface(std::move(interface)),
          m_address(address),
          m_start(settings)
    {
    }
    Role(const Role&) = delete;
    ~Role() override { vanish(); }

    void boot()
    {
        vanish();
        faults.speak();
        const peers::Context context{*this, m_cast.m_scenario, m_cast.m_sessions[m_address]};
        peer = (kind == Action::client   ? peers::makeClient
                : kind == Action::server ? peers::makeServer
                                         : peers::makeParticipant)(context, m_start);
        for (const peers::Settings& settings : m_standing)
            peer->act(settings);
    }

    void vanish()
    {
        peer.reset();
        if (m_cast.m_sockets)
            m_cast.m_sockets->closeAll(*this);
    }

    /// What sets the peer up is done again after a reboot.
    void act(const peers::Settings& settings)
    {
        peer->act(settings);
        if (settings.action() == "call" || settings.action() == "withhold" ||
            (settings.action() == "publish" && !settings.has("cycle")))
            return;
        const auto isSame = [&](const peers::Settings& earlier) { return earlier.identity() == settings.identity(); };
        // An endpoint stays before the steps that use it.
        if (const auto earlier = std::find_if(m_standing.begin(), m_standing.end(), isSame);
            earlier != m_standing.end() && (settings.action() == "writer" || settings.action() == "reader")) {
            *earlier = settings;
            return;
        }
        std::erase_if(m_standing, isSame);
        m_standing.push_back(settings);
    }

    Nanoseconds now() const override { return steadyNow(); }
    Nanoseconds wallTime() const override { return wallNow(); }
    net::IpAddress address() const override { return m_address; }
    u16 openUdp(u16 port) override { return open({m_address, port}); }
    void join(const net::Endpoint& place) override { open(place); }
    void listen(u16 port) override
    {
        if (m_cast.m_sockets)
            orRefuse(m_cast.m_sockets->listen(*this, {m_address, port}));
    }
    void connect(const net::Endpoint& to) override { m_cast.m_sockets->connect(*this, m_address, to); }
    void disconnect(const net::Flow& flow) override { m_cast.m_sockets->disconnect(flow); }
    void send(const net::Flow& flow, Bytes message) override { faults.send(flow, std::move(message), now()); }
    void deliver(const nlohmann::ordered_json& received) override
    {
        if (m_cast.m_audience)
            m_cast.m_audience(received.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace));
    }

    void receive(const net::Flow& flow, ByteView bytes) override
    {
        if (faults.admits(flow, bytes))
            peer->receive(flow, bytes);
    }
    void connected(const net::Flow& flow, bool open) override { peer->connected(flow, open); }

    const std::string name;
    const Action::Peers kind;
    peers::Faults faults;
    /// Null once it has left.
    std::unique_ptr<peers::Peer> peer;

private:
    u16 open(const net::Endpoint& place)
    {
        return m_cast.m_sockets ? orRefuse(m_cast.m_sockets->openUdp(*this, place, m_interface))
               : place.port     ? place.port
                                : firstEphemeralPort;
    }

    Cast& m_cast;
    const std::string m_interface;
    const net::IpAddress m_address;
    const peers::Settings m_start;
    std::vector<peers::Settings> m_standing;
};

Cast::Cast(const compose::Scenario& scenario, PeerSockets* sockets, std::string interface, Audience audience)
    : m_scenario(scenario), m_sockets(sockets), m_interface(std::move(interface)), m_audience(std::move(audience))
{
}

Cast::~Cast() = default;

const peers::Peer* Cast::perform(const compose::Step& step, const peers::Settings& settings)
{
    const std::string_view action = step.action->key;
    Role& role = step.action->startsPeer ? start(step, settings) : roleFor(step, settings);
    if (action == "reboot") {
        m_sessions[role.address()].clear();
        role.boot();
    } else if (!role.peer) {
        throw Refusal{fmt::format("{} has left; reboot it first", printable(role.name))};
    } else if (action == "leave") {
        role.peer->leave();
        role.vanish();
    } else if (action == "silence") {
        role.faults.fallSilent();
    } else if (action == "mend") {
        role.faults.mend();
        role.peer->mend();
    } else if (action == "fault") {
        role.faults.add(settings);
    } else if (action != "await" && !step.action->startsPeer) {
        role.act(settings);
    }
    return role.peer.get();
}

/// In a later round of the scenario it runs on.
Cast::Role& Cast::start(const compose::Step& step, const peers::Settings& settings)
{
    const auto known =
        std::find_if(m_roles.begin(), m_roles.end(), [&](const auto& role) { return settings.is("name", role->name); });
    if (known != m_roles.end() && !m_sockets)
        throw Refusal{
            fmt::format("there is a peer named {} already; give this one another name", printable((*known)->name))};
    if (known == m_roles.end()) {
        const std::string interface = m_interface.empty() ? settings.text("interface") : m_interface;
        m_roles.push_back(std::make_unique<Role>(*this, step, settings, interface,
                                                 addressFor(settings, interface, step.action->peers)));
    }
    Role& role =
        **std::find_if(m_roles.begin(), m_roles.end(), [&](const auto& one) { return settings.is("name", one->name); });
    if (!role.peer)
        role.boot();
    return role;
}

Cast::Role& Cast::roleFor(const compose::Step& step, const peers::Settings& settings)
{
    const auto found = std::find_if(m_roles.rbegin(), m_roles.rend(), [&](const auto& role) {
        const bool hasState = !settings.has("state") || !role->peer || role->peer->countOf(settings.word("state"));
        return (step.action->peers & role->kind) != 0 && hasState &&
               (!settings.has("peer") || settings.is("peer", role->name));
    });
    if (found == m_roles.rend())
        throw Refusal{fmt::format("no peer{} that {} has been started",
                                  settings.has("peer") ? " named " + printable(settings.text("peer")) : "",
                                  settings.has("state") ? "has this state" : "can do this")};
    return **found;
}

net::IpAddress Cast::addressFor(const peers::Settings& settings, const std::string& interface, Action::Peers kind) const
{
    const net::IpAddress usual = orRefuse(addressOf(interface));
    if (settings.has("address")) {
        const std::optional<net::IpAddress> given = net::IpAddress::parse(settings.text("address"));
        if (!given || !given->isV4() || interfaceWith(*given) != interface)
            throw Refusal{fmt::format("address: {} has no IPv4 address {}", printable(interface),
                                      printable(settings.text("address")))};
        return *given;
    }
    // On loopback each is a host of its own. Real DDS stacks are at 127.0.0.1, and so is the first participant.
    const auto earlier = static_cast<u32>(
        std::count_if(m_roles.begin(), m_roles.end(), [&](const auto& role) { return role->kind == kind; }));
    const u32 first = kind == Action::server ? 100 : kind == Action::client ? 200 : 1;
    if (!usual.isLoopback())
        return usual;
    // Another run may be there. A participant's ports are its own anyway.
    constexpr u32 mostTried = 50;
    u32 host = 0x7F000000 + first + earlier;
    while (m_sockets && kind != Action::participant && host < 0x7F000000 + first + mostTried &&
           !PeerSockets::isVacant(net::IpAddress::v4(host)))
        ++host;
    return net::IpAddress::v4(host);
}

void Cast::send(const std::string& name, const compose::Draft& message)
{
    const auto found = std::find_if(m_roles.begin(), m_roles.end(),
                                    [&](const auto& role) { return equalIgnoringCase(role->name, name); });
    if (found == m_roles.end() || !(*found)->peer)
        throw Refusal{fmt::format("the peer {} is not running", printable(name))};
    if (((*found)->kind == Action::participant) != (message.format() == compose::Format::Rtps))
        throw Refusal{"a participant sends RTPS messages, and a client or a server the others"};
    if (m_sockets)
        (*found)->peer->adopt(message);
}

Nanoseconds Cast::tick()
{
    Nanoseconds next = INT64_MAX;
    for (const std::unique_ptr<Role>& role : m_roles) {
        if (role->peer)
            next = std::min(next, role->peer->tick());
        next = std::min(next, role->faults.tick(steadyNow()));
    }
    return next;
}

void Cast::leave()
{
    for (auto role = m_roles.rbegin(); role != m_roles.rend(); ++role) {
        if ((*role)->peer)
            (*role)->peer->leave();
    }
}

} // namespace reprowire::transmit
