#pragma once

#include "core/transmit/channel.h"

#include <list>
#include <set>

class QTcpServer;
class QTcpSocket;

namespace reprowire::transmit {

class DatagramSocket;

/// The sockets of simulated peers. Peers at one address share a UDP port, and each of them receives all its datagrams.
class PeerSockets {
public:
    /// The peer that owns a socket.
    class Owner {
    public:
        virtual ~Owner() = default;
        virtual const std::string& name() const = 0;
        /// The source of the flow is the sender.
        virtual void receive(const net::Flow& flow, ByteView bytes) = 0;
        /// The source of the flow is the owner's end.
        virtual void connected(const net::Flow& flow, bool open) = 0;
    };

    explicit PeerSockets(TrafficLog& trafficLog);
    ~PeerSockets();

    /// Whether the usual SOME/IP ports are free at that address. Another process may have a peer there.
    static bool isVacant(const net::IpAddress& address);
    /// Returns the port. If `local` is a multicast group, the socket joins it on that interface.
    Result<u16> openUdp(Owner& owner, const net::Endpoint& local, const std::string& interface);
    Result<> listen(Owner& owner, const net::Endpoint& local);
    /// A server that refuses the connection is no error here, because the client tries again.
    Result<> connect(Owner& owner, const net::IpAddress& from, const net::Endpoint& to);
    void disconnect(const net::Flow& flow);
    /// Returns false if the flow's socket has been closed meanwhile, by the peer itself or by the other end.
    Result<bool> send(const Owner& sender, const net::Flow& flow, ByteView bytes);
    /// Records a failure of `send` that does not end the run.
    void logSendError(const std::string& error) { m_trafficLog.addSendError(error); }
    void closeAll(const Owner& owner);

    void addPollRequests(std::vector<PollRequest>& requests) const;
    /// Gives the owners what has arrived, and sends what is queued.
    Result<> serve();
    /// The other end of a TCP connection for which bytes are still queued, if there is one.
    std::optional<net::Endpoint> slowReceiver() const;

private:
    struct SharedPort {
        std::unique_ptr<DatagramSocket> socket;
        std::vector<Owner*> owners;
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
    std::map<net::Endpoint, SharedPort> m_ports;
    /// A datagram may arrive after the port that sent it has been closed.
    std::set<net::Endpoint> m_closedPorts;
    std::list<TcpListener> m_listeners;
    std::list<Connection> m_connections;
};

} // namespace reprowire::transmit
