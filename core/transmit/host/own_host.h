#pragma once

#include "core/transmit/host/host_frame.h"
#include "core/transmit/host/host_settings.h"
#include "core/transmit/host/ip_reassembler.h"
#include "core/transmit/host/stack_process.h"
#include "core/transmit/ip_stack.h"
#include "core/transmit/traffic_log.h"

namespace reprowire::transmit {

/// A host of its own: the peers that share one IP address in one VLAN of an interface. Its TCP/IP stack is lwIP, in a
/// `StackProcess`.
class OwnHost final : public IpStack {
public:
    /// The Ethernet that the host is connected to.
    class Link {
    public:
        virtual ~Link() = default;
        /// The frame has its tag. `sender.isReceivedInRun` tells only of the peers of this host.
        virtual Result<> transmit(const OwnHost& host, ByteView frame, TrafficLog::OwnSender sender) = 0;
        /// Lets the other hosts take the frames that were transmitted, and sends these on the wire.
        virtual Result<> flush() = 0;
    };

    /// `name` stands for the sender of the frames that no peer has caused, such as an ARP reply.
    OwnHost(Link& link, TrafficLog& trafficLog, std::unique_ptr<StackProcess> stack, const HostSettings& settings,
            std::size_t mtu, std::string name);

    const HostSettings& settings() const { return m_settings; }
    bool isReady() const override { return !m_probeAt; }
    std::string warningText() const override;
    /// Warns that the address belongs to another host, which `holder` describes.
    void noteConflict(const std::string& holder);

    Result<u16> openUdp(Owner& owner, const net::Endpoint& local) override;
    Result<> listen(Owner& owner, const net::Endpoint& local) override;
    Result<> connect(Owner& owner, const net::IpAddress& from, const net::Endpoint& to) override;
    Result<> disconnect(const net::Flow& flow) override;
    Result<bool> send(Owner& sender, const net::Flow& flow, ByteView bytes) override;
    Result<> closeAll(const Owner& owner) override;

    /// Queues the frame for the stack if it is meant for this host. Returns false if it does not concern the host.
    bool take(const HostFrame& frame);
    /// Whether frames are queued for `exchange`.
    bool hasInput() const { return m_stack->hasRequests(); }
    /// Lets the stack work. It transmits the stack's frames, and keeps what has arrived for `serve`.
    Result<> exchange();
    /// Runs the timers, and gives the owners what has arrived.
    Result<> serve();
    /// When `serve` has more to do, on the steady clock.
    Nanoseconds due() const;
    /// A destination for which the stack still holds bytes, if there is one.
    std::optional<net::Endpoint> slowReceiver() const;

private:
    using Kind = StackRecord::Kind;
    struct Connection {
        Owner* owner;
        bool isOpen = false;
    };

    const net::IpAddress& address() const { return m_settings.addresses.address; }
    bool isMeantForHost(const HostFrame& frame) const;
    bool hasUdpPort(u16 port) const;
    bool hasJoined(const net::IpAddress& group) const;
    /// Sends the request and all frames that it causes. Returns the port that it has bound, or 0.
    Result<u16> call(const StackRecord& request, ByteView bytes = {});
    std::string textOf(StackError error, const net::Flow& flow) const;
    std::string unresolvedText(const net::IpAddress& destination) const;
    Result<> transmit(ByteView frame);
    /// Null if no peer has a socket for the flow, whose source is this host.
    Owner* senderOf(const net::Flow& flow) const;
    bool reachesOtherPeer(const Owner* sender, const net::Flow& flow) const;
    void deliver(const StackProcess::Event& event);
    void deliverOpening(const net::Flow& flow);

    Link& m_link;
    TrafficLog& m_trafficLog;
    const std::unique_ptr<StackProcess> m_stack;
    const HostSettings m_settings;
    const std::string m_name;
    IpReassembler m_reassembler;

    /// When the next probe is due. It is absent once the host has taken its address.
    std::optional<Nanoseconds> m_probeAt = 0;
    int m_probeCount = 0;
    std::string m_conflict;

    /// By the local address, which may be a multicast group.
    std::map<net::Endpoint, std::vector<Owner*>> m_udpPorts;
    std::map<u16, Owner*> m_listeners;
    std::map<net::Flow, Connection> m_connections;
    /// Who has last sent a datagram to each address. The stack may send it, or give it up, much later.
    std::map<net::IpAddress, std::pair<Owner*, net::Flow>> m_lastDatagrams;
    /// The later fragments of a datagram have no ports that would tell their sender.
    std::pair<const Owner*, net::Flow> m_fragmentSender{};

    /// The `Bound` or `Failed` of the latest request.
    StackRecord m_answer{};
    std::vector<StackProcess::Event> m_arrivals;
    /// The `Resolving` and `Unacknowledged` events of the latest exchange.
    std::vector<StackRecord> m_backlog;
    Nanoseconds m_exchangeAt = 0;
};

} // namespace reprowire::transmit
