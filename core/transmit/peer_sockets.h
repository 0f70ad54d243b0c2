#pragma once

#include "core/transmit/channel.h"

#include <list>
#include <set>

class QTcpServer;
class QTcpSocket;
class QUdpSocket;

namespace reprowire::transmit {

/// The sockets of simulated peers. Peers at one address share a port, and each hears all that comes to it.
class PeerSockets {
public:
    class User {
    public:
        virtual ~User() = default;
        /// The flow is from the sender.
        virtual void receive(const net::Flow& flow, ByteView bytes) = 0;
        /// The flow is from this end.
        virtual void connected(const net::Flow& flow, bool open) = 0;
    };

    explicit PeerSockets(TrafficLog& trafficLog);
    ~PeerSockets();

    /// No SOME/IP peer of any process has the usual ports there.
    static bool isVacant(const net::IpAddress& address);
    /// `place` may be a group, which is joined on that interface. Gives the port.
    Result<u16> openUdp(User& user, const net::Endpoint& place, const std::string& interface);
    Result<> listen(User& user, const net::Endpoint& place);
    void connect(User& user, const net::IpAddress& from, const net::Endpoint& to);
    void disconnect(const net::Flow& flow);
    /// What cannot leave is lost, as on a network.
    void send(const net::Flow& flow, ByteView bytes);
    void closeAll(const User& user);

    void watch(std::vector<Channel::Watch>& watches) const;
    void serve();

private:
    struct Port {
        std::unique_ptr<QUdpSocket> socket;
        std::vector<User*> users;
    };
    struct Listener {
        std::unique_ptr<QTcpServer> server;
        User* user;
    };
    struct Connection {
        std::unique_ptr<QTcpSocket> socket;
        User* user;
        bool accepted;
        /// Once it is open.
        std::optional<net::Flow> flow{};
    };

    void servePorts();
    /// False once it has ended.
    bool serve(Connection& connection);
    /// What our peers send each other is in the journal already.
    bool isOwn(const net::Flow& flow) const;

    TrafficLog& m_trafficLog;
    std::map<net::Endpoint, Port> m_ports;
    /// What was sent from a port may come back after that is closed.
    std::set<net::Endpoint> m_closed;
    std::list<Listener> m_listeners;
    std::list<Connection> m_connections;
};

} // namespace reprowire::transmit
