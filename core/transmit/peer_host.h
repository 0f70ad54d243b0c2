#pragma once

#include "core/peers/faults.h"
#include "core/transmit/host/host_settings.h"
#include "core/transmit/peer_sockets.h"

#include <functional>
#include <map>

namespace reprowire::transmit {

/// Gets what the peers receive, as one line of JSON for each sample, event or answer.
using ReceiveCallback = std::function<void(const std::string&)>;

/// What the peers of one run share.
struct PeerEnvironment {
    const compose::Scenario& scenario;
    /// Null in the dry run, in which nothing is sent.
    PeerSockets* sockets;
    ReceiveCallback onReceive;
    /// By the stack and the address. The same address can be in several VLANs.
    std::map<std::pair<const IpStack*, net::IpAddress>, peers::DiscoverySessions> sessions{};
    /// By the index of the step.
    std::map<std::size_t, peers::FaultRecord> faultRecords{};
    /// The index of the step that is running.
    std::size_t step = 0;
};

/// Where a peer is on the network.
struct PeerAddress {
    std::string interface;
    net::IpAddress address;
    /// Absent if the peer uses an address of this machine.
    std::optional<HostSettings> ownHost{};
};

/// Connects one simulated peer to the sockets, through the peer's faults. The host lasts while its peer reboots or
/// leaves. Every failure throws a `StepError`.
class PeerHost final : public peers::Network, public IpStack::Owner, public compose::HostSteps {
public:
    PeerHost(PeerEnvironment& environment, compose::PeerKind kind, const peers::Settings& settings,
             PeerAddress address);
    PeerHost(const PeerHost&) = delete;
    ~PeerHost() override;

    const std::string& name() const override { return m_name; }
    const PeerAddress& place() const { return m_place; }
    /// Whether the peer can boot. A host of its own first checks that its address is free.
    bool isReady() const { return !m_stack || m_stack->isReady(); }
    /// Why the peer may not work, which the user should hear at once. Usually empty.
    std::string refusalText() const;
    compose::PeerKind kind() const { return m_kind; }
    /// Null after the peer has left.
    const peers::Peer* peer() const { return m_peer.get(); }
    peers::Peer& runningPeer() const;

    /// Starts a new peer, and repeats the steps that set up the previous one.
    void boot();
    /// Runs a step of the peer or of this host.
    void perform(const peers::Settings& settings);
    /// Returns false if the peer had nobody to send the message to.
    bool sendAs(const compose::Draft& message);
    /// Does the work that is due, and returns the time at which more will be due.
    Nanoseconds tick();
    /// Lets the peer say goodbye, if it is running. Its sockets stay open.
    void sayGoodbye();
    /// After this, each fault that has not fired counts as missed.
    void endFaults();

private:
    void injectFault(const peers::Settings& settings) override;
    void silence(const peers::Settings& settings) override;
    void clearFaults(const peers::Settings& settings) override;
    void reboot(const peers::Settings& settings) override;
    void leave(const peers::Settings& settings) override;

    Nanoseconds now() const override;
    Nanoseconds wallTime() const override;
    net::IpAddress address() const override { return m_place.address; }
    u16 openUdp(u16 port) override { return open({address(), port}); }
    void join(const net::Endpoint& local) override { open(local); }
    void listen(u16 port) override;
    void connect(const net::Endpoint& to) override;
    void disconnect(const net::Flow& flow) override;
    void send(const net::Flow& flow, Bytes message) override;
    void deliver(const nlohmann::ordered_json& received) override;

    const std::string& interface() const override { return m_place.interface; }
    std::optional<u8> priority() const override { return m_place.ownHost ? m_place.ownHost->priority : std::nullopt; }
    void sendFailed(const net::Flow& flow, const std::string& cause) override;
    void receive(const net::Flow& flow, ByteView bytes) override;
    void connected(const net::Flow& flow, bool open) override { m_peer->connected(flow, open); }

    u16 open(const net::Endpoint& local);
    bool transmit(const net::Flow& flow, ByteView bytes);
    /// Whether a failure to send on this flow ends the run.
    bool mustReach(const net::Flow& flow) const;
    void shutDown();
    void rememberForReboot(const peers::Settings& settings);
    /// The record of the step that is running.
    peers::FaultRecord& faultRecord(const peers::Settings& settings);
    /// The participant implements `withhold` itself, so the host only counts its effect.
    void trackWithholding(const peers::Settings& settings);
    void countWithheld();

    PeerEnvironment& m_environment;
    const compose::PeerKind m_kind;
    const std::string m_name;
    const PeerAddress m_place;
    /// Null in the dry run.
    IpStack* m_stack = nullptr;
    const peers::Settings m_startSettings;
    std::vector<peers::Settings> m_setUpSteps;
    peers::Faults m_faults;
    /// The `withhold` step that is in force.
    std::optional<peers::FaultActivation> m_withholding;
    /// The part of the peer's `withheldCount` that has been recorded.
    u64 m_withheld = 0;
    /// How many messages the peer has given to `send`.
    u64 m_sendCalls = 0;
    /// The peer is sending the message of a `send` step.
    bool m_isSendingStep = false;
    std::unique_ptr<peers::Peer> m_peer;
};

} // namespace reprowire::transmit
