#pragma once

#include "core/transmit/channel.h"
#include "core/transmit/ip_stack.h"

#include <list>
#include <set>

class QTcpServer;
class QTcpSocket;

namespace reprowire::transmit {

class DatagramSocket;

/// The sockets of the peers that use an address of this machine.
class SystemStack final : public IpStack {
public:
    explicit SystemStack(TrafficLog& trafficLog);
    ~SystemStack() override;

    /// Whether the usual SOME/IP ports are free at that address. Another process may have a peer there.
    static bool isVacant(const net::IpAddress& address);

    Result<u16> openUdp(Owner& owner, const net::Endpoint& local) override;
    Result<> listen(Owner& owner, const net::Endpoint& local) override;
    Result<> connect(Owner& owner, const net::IpAddress& from, const net::Endpoint& to) override;
    Result<> disconnect(const net::Flow& flow) override;
    Result<bool> send(Owner& sender, const net::Flow& flow, ByteView bytes) override;
    Result<> closeAll(const Owner& owner) override;

    void addPollRequests(std::vector<PollRequest>& requests) const;
    /// Gives the owners what has arrived, and sends what is queued.
    Result<> serve();
    /// The other end of a TCP connection for which bytes are still queued, if there is one.
    std::optional<net::Endpoint> slowReceiver() const;

private:
    struct SharedPort {
        std::unique_ptr<DatagramSocket> socket;
        std::vector<Owner*> owners;
        unsigned interfaceIndex;
    };
    struct TcpListener {
        std::unique_ptr<QTcpServer> server;
        Owner* owner;
    };
    struct Connection {
        std::unique_ptr<QTcpSocket> socket;
        Owner* owner;
        bool accepted;
        /// Set when the connection opens.
        std::optional<net::Flow> flow{};
    };

    Result<bool> sendUdp(const net::Flow& flow, ByteView bytes);
    Result<bool> sendTcp(const net::Flow& flow, ByteView bytes);
    Result<> acceptClients();
    Result<> serveUdp();
    /// Returns false once the connection has ended.
    Result<bool> serve(Connection& connection);
    /// Whether one of our peers is the source. Such a packet was logged when it was sent.
    bool isFromPeer(const net::Flow& flow) const;
    bool reachesOtherPeer(const Owner& sender, const net::Flow& flow) const;

    TrafficLog& m_trafficLog;
    /// A multicast group has one socket for each interface.
    std::multimap<net::Endpoint, SharedPort> m_ports;
    /// A datagram may arrive after the port that sent it has been closed.
    std::set<net::Endpoint> m_closedPorts;
    std::list<TcpListener> m_listeners;
    std::list<Connection> m_connections;
};

} // namespace reprowire::transmit
