#pragma once

#include "core/peers/settings.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::peers {

/// All that a peer has of the world. Its flows are from its own end.
class Network {
public:
    virtual ~Network() = default;

    /// It never runs backwards.
    virtual Nanoseconds now() const = 0;
    virtual Nanoseconds wallTime() const = 0;
    virtual net::IpAddress address() const = 0;
    /// Gives the port, which the system chooses for 0.
    virtual u16 openUdp(u16 port) = 0;
    /// Also hears what goes to that group, or to that other address of the host.
    virtual void join(const net::Endpoint& place) = 0;
    virtual void listen(u16 port) = 0;
    /// `Peer::connected` follows if it succeeds.
    virtual void connect(const net::Endpoint& to) = 0;
    virtual void disconnect(const net::Flow& flow) = 0;
    virtual void send(const net::Flow& flow, Bytes message) = 0;
    /// What an application would be given: a sample, an event or an answer.
    virtual void deliver(const nlohmann::ordered_json& received) = 0;
};

/// The session ids of service discovery, by destination. Peers at one address count together, as one ECU's do.
using DiscoverySessions = std::map<net::IpAddress, u64>;

struct Context {
    Network& network;
    /// For its definitions and its variables.
    const compose::Scenario& scenario;
    DiscoverySessions& sessions;
};

using compose::Outcome;

/// A simulated stack: a state machine with no socket and no clock of its own.
class Peer {
public:
    explicit Peer(const Context& context) : m_context(context) {}
    virtual ~Peer() = default;

    /// Takes a step that is for its kind.
    virtual void act(const Settings& settings) = 0;
    /// Of its latest step; absent while that goes on.
    virtual std::optional<Outcome> outcome() const { return Outcome(); }
    /// Sends a composed message under its own identity and counters.
    virtual void adopt(const compose::Draft& message) = 0;
    /// The flow is from the sender.
    virtual void receive(const net::Flow& flow, ByteView bytes) = 0;
    virtual void connected(const net::Flow& /*flow*/, bool /*open*/) {}
    virtual void leave() = 0;
    /// Ends the faults that it keeps itself.
    virtual void mend() {}
    /// How far it is in a state that `await` names; absent if its kind has no such state.
    virtual std::optional<u64> countOf(std::string_view state) const = 0;
    /// For a wait that has failed.
    virtual std::string situation() const = 0;

    /// Does what is due, and says when more will be.
    Nanoseconds tick()
    {
        m_next = INT64_MAX;
        work();
        return m_next;
    }

protected:
    virtual void work() = 0;

    Network& network() const { return m_context.network; }
    Nanoseconds now() const { return network().now(); }
    bool isDue(Nanoseconds time)
    {
        m_next = std::min(m_next, time);
        return time <= now();
    }
    /// Moves a due time on by its period. What was missed meanwhile does not come in a burst.
    bool recurs(Nanoseconds& time, Nanoseconds period)
    {
        if (period <= 0 || !isDue(time))
            return false;
        time = std::max(time + period, now());
        return true;
    }

    const Context m_context;

private:
    Nanoseconds m_next = INT64_MAX;
};

std::unique_ptr<Peer> makeClient(const Context& context, const Settings& settings);
std::unique_ptr<Peer> makeServer(const Context& context, const Settings& settings);
std::unique_ptr<Peer> makeParticipant(const Context& context, const Settings& settings);

} // namespace reprowire::peers
