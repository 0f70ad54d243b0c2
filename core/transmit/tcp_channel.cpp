#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"

namespace reprowire::transmit {

namespace {

constexpr Nanoseconds connectTimeout = 10 * second;

/// Has one connection at a time. A client connects when it has something to send. At a server, a new client replaces
/// the previous one.
class TcpChannel final : public Channel {
public:
    TcpChannel(Target target, TrafficLog& trafficLog) : m_target(std::move(target)), m_trafficLog(trafficLog) {}

    Result<> listen()
    {
        if (!m_server.listen(toQt(m_target.address.address, m_target.interface), m_target.address.port))
            return bindFailure(m_server.serverError(), m_server.errorString(), m_target.address.port);
        return configure(m_server.socketDescriptor(), m_target);
    }

    Result<bool> send(ByteView bytes, Nanoseconds /*due*/, std::string_view linkName) override
    {
        if (!m_socket && !m_server.isListening())
            return connect().map([] { return false; });
        if (!m_flow || !isDrained())
            return false;
        const Nanoseconds time = wallNow();
        const net::Flow flow = *m_flow;
        return writeTo(*m_socket, flow, bytes).and_then([&] { return checkOpen(true); }).map([&] {
            m_trafficLog.add(TrafficLog::Way::Out, time, flow, bytes, {linkName});
            return true;
        });
    }

    Result<> serve() override
    {
        if (Result<> accepted = m_server.isListening() ? takeNewClient() : Result<>(); !accepted)
            return accepted;
        if (!m_socket)
            return {};
        if (!m_flow)
            return finishConnecting();
        const bool hadQueuedBytes = !isDrained();
        if (const std::string received = flushAndRead(*m_socket); !received.empty())
            m_trafficLog.add(TrafficLog::Way::In, wallNow(), m_flow->reversed(), asBytes(received));
        return checkOpen(hadQueuedBytes);
    }

    void addPollRequests(std::vector<PollRequest>& requests) const override
    {
        requests.push_back({m_server.socketDescriptor()});
        if (m_socket)
            requests.push_back({m_socket->socketDescriptor(), !m_flow || !isDrained()});
    }

    bool isDrained() const override { return !m_socket || m_socket->bytesToWrite() == 0; }

    Blocker blockedBy() const override
    {
        if (m_flow)
            return isDrained() ? Blocker() : Blocker{phrase("{} is not reading", m_flow->destination.text())};
        if (m_server.isListening())
            return {phrase("waiting for a client at {}", m_target.address.text()), true};
        return {phrase("connecting to {}", m_target.address.text())};
    }

private:
    Result<> takeNewClient()
    {
        Result<std::unique_ptr<QTcpSocket>> client = acceptClient(m_server);
        if (!client)
            return tl::make_unexpected(client.error());
        if (!*client)
            return {};
        if (m_flow && !isDrained())
            return failure("a new client has replaced {} before that one had read everything",
                           m_flow->destination.text());
        m_socket = std::move(*client);
        m_flow.reset();
        return {};
    }

    Result<> connect() override
    {
        if (m_socket || m_server.isListening())
            return {};
        auto socket = std::make_unique<Direct<QTcpSocket>>();
        return bindTo(*socket, m_target).map([&] {
            m_socket = std::move(socket);
            m_socket->connectToHost(toQt(m_target.address.address, m_target.interface), m_target.address.port);
            m_connectStart = steadyNow();
        });
    }

    Result<> finishConnecting()
    {
        if (m_socket->state() == QAbstractSocket::ConnectingState && isWritable(*m_socket))
            m_socket->waitForConnected(1);
        if (m_socket->state() == QAbstractSocket::ConnectedState) {
            return setUpConnection(*m_socket).map([&](const net::Flow& flow) {
                m_flow = flow;
                m_trafficLog.addControl(wallNow(), m_server.isListening() ? flow.reversed() : flow,
                                        TrafficLog::Control::Open);
            });
        }
        const bool waiting = m_socket->state() == QAbstractSocket::ConnectingState;
        if (waiting && steadyNow() - m_connectStart < connectTimeout)
            return {};
        const std::unique_ptr<QTcpSocket> failed = std::move(m_socket);
        const std::string peer = m_target.address.text();
        if (waiting)
            return failure("cannot connect to {}: there was no answer within 10 s", peer);
        if (failed->error() == QAbstractSocket::ConnectionRefusedError)
            return failure("{} refused the connection: nothing listens there, or the host is unreachable", peer);
        return failure("cannot connect to {}: {}", peer, failed->errorString().toStdString());
    }

    /// The other end may close the connection after a wrong message. That is an error only if bytes were not sent.
    Result<> checkOpen(bool hadQueuedBytes)
    {
        if (!m_flow || m_socket->state() == QAbstractSocket::ConnectedState)
            return {};
        const net::Flow flow = *m_flow;
        m_flow.reset();
        m_socket.reset();
        m_trafficLog.addControl(wallNow(), flow.reversed(), TrafficLog::Control::Close);
        return hadQueuedBytes ? failure("{} closed the connection", flow.destination.text()) : Result<>();
    }

    Target m_target;
    TrafficLog& m_trafficLog;
    Direct<QTcpServer> m_server;
    std::unique_ptr<QTcpSocket> m_socket;
    /// Set while connected. The source is our end.
    std::optional<net::Flow> m_flow;
    Nanoseconds m_connectStart = 0;
};

} // namespace

Result<std::unique_ptr<Channel>> openTcp(const Target& target, TrafficLog& trafficLog)
{
    auto channel = std::make_unique<TcpChannel>(target, trafficLog);
    if (const Result<> listening = target.kind == compose::Link::Kind::TcpServer ? channel->listen() : Result<>();
        !listening)
        return tl::make_unexpected(listening.error());
    return channel;
}

} // namespace reprowire::transmit
