#pragma once

#include "core/compose/step_settings.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::peers {

using compose::orThrow;
using compose::Outcome;
using compose::PeerState;
using compose::StepError;
using Settings = compose::StepSettings;

/// A peer's only access to sockets and clocks. In each flow given to it, the source is the peer's own end.
class Network {
public:
    virtual ~Network() = default;

    /// A monotonic time.
    virtual Nanoseconds now() const = 0;
    virtual Nanoseconds wallTime() const = 0;
    virtual net::IpAddress address() const = 0;
    /// Returns the port that was opened. With 0, the system chooses one.
    virtual u16 openUdp(u16 port) = 0;
    /// Also receives what is sent to that multicast group, or to that other address of the host.
    virtual void join(const net::Endpoint& place) = 0;
    virtual void listen(u16 port) = 0;
    /// `Peer::connected` is called later if the connection succeeds.
    virtual void connect(const net::Endpoint& to) = 0;
    virtual void disconnect(const net::Flow& flow) = 0;
    virtual void send(const net::Flow& flow, Bytes message) = 0;
    /// Reports what a real stack would give to its application: a sample, an event or an answer.
    virtual void deliver(const nlohmann::ordered_json& received) = 0;

    /// A peer speaks only the IP version of its own address.
    bool canReach(const net::IpAddress& other) const { return other.isV4() == address().isV4(); }
    /// Throws a `StepError` that names the setting, unless the peer can reach the address.
    void requireReach(const net::IpAddress& other, std::string_view key) const
    {
        if (!canReach(other))
            throw StepError{phrase("{}: {} and the peer's address {} must have the same IP version", key, other.text(),
                                   address().text())};
    }
};

/// The session ids of service discovery, by destination. Peers at one address share them, as on an ECU.
using DiscoverySessions = std::map<net::IpAddress, u64>;

struct PeerContext {
    Network& network;
    /// The peer reads the scenario's definitions and variables.
    const compose::Scenario& scenario;
    DiscoverySessions& sessions;
};

/// A simulated stack: a state machine with no socket and no clock of its own. Each kind of peer also implements its
/// steps: `compose::ServerSteps`, `compose::ClientSteps` or `compose::ParticipantSteps`.
class Peer {
public:
    using Values = std::map<std::string, std::optional<std::string>>;

    explicit Peer(const PeerContext& context) : m_context(context) {}
    virtual ~Peer() = default;

    /// Calls the step's handler. The step must be one for this kind of peer.
    void act(const Settings& settings) { settings.action().handler.call(*this, settings); }
    /// The result of the latest step. It is absent while that step is still running.
    virtual std::optional<Outcome> outcome() const { return Outcome(); }
    /// Sends a composed message with this peer's own ids and counters filled in.
    virtual void sendAs(const compose::Draft& message) = 0;
    /// The source of the flow is the sender.
    virtual void receive(const net::Flow& flow, ByteView bytes) = 0;
    virtual void connected(const net::Flow& /*flow*/, bool /*open*/) {}
    /// Tells the other side that this peer is going away, for example with a StopOffer.
    virtual void leave() = 0;
    /// Ends the faults that the peer implements itself, such as `withhold`.
    virtual void clearFaults() {}
    /// How many messages `withhold` has suppressed since the peer started.
    virtual u64 withheldCount() const { return 0; }
    /// The count that `await` compares, such as the number of subscribers. It is absent if this kind of peer has no
    /// such state.
    virtual std::optional<u64> countOf(PeerState state) const = 0;
    /// What an `await` can keep in variables, by name. A value is absent while the peer does not know it.
    virtual Values values() const { return {{"address", network().address().text()}}; }
    /// The addresses of the hosts that the peer has worked with, which `from: device` means.
    virtual std::set<net::IpAddress> partnerAddresses() const { return {}; }
    /// Describes the peer's state, to explain why an `await` or a `call` timed out.
    virtual std::string statusText() const = 0;
    /// Says why the peer and another stack do not work together, which the user should hear at once. Usually empty.
    virtual std::string refusalText() const { return {}; }

    /// Does the work that is due, and returns the time at which more will be due.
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
    /// If the time is due, advances it by the period and returns true. Missed periods are skipped, to avoid a burst.
    bool recurs(Nanoseconds& time, Nanoseconds period)
    {
        if (period <= 0 || !isDue(time))
            return false;
        time = std::max(time + period, now());
        return true;
    }

    const PeerContext m_context;

private:
    Nanoseconds m_next = INT64_MAX;
};

std::unique_ptr<Peer> makeClient(const PeerContext& context, const Settings& settings);
std::unique_ptr<Peer> makeServer(const PeerContext& context, const Settings& settings);
std::unique_ptr<Peer> makeParticipant(const PeerContext& context, const Settings& settings);

} // namespace reprowire::peers
