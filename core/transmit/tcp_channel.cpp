#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/sockets.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace reprowire::transmit {

namespace {

constexpr Nanoseconds connectingTime = 10 * second;

/// One connection at a time. A client connects when it has something to send; a server's newest client replaces the
/// one before.
class TcpChannel final : public Channel {
public:
    TcpChannel(Target target, TrafficLog& trafficLog) : m_target(std::move(target)), m_trafficLog(trafficLog) {}

    Result<> listen()
    {
        if (!m_server.listen(toQt(m_target.address.address, m_target.interface), m_target.address.port))
            return failure("{}", explainBinding(m_server.serverError(), m_server.errorString(), m_target.address.port));
        return configure(m_server.socketDescriptor(), m_target);
    }

    Result<bool> send(ByteView bytes, Nanoseconds /*due*/) override
    {
        if (!m_socket && !m_server.isListening())
            return connect().map([] { return false; });
        if (!m_flow || !isDrained())
            return false;
        m_trafficLog.add(TrafficLog::Way::Out, wallNow(), *m_flow, bytes);
        m_socket->write(asText(bytes).data(), std::ssize(bytes));
        m_socket->flush();
        return checkOpen(true).map([] { return true; });
    }

    Result<> serve() override
    {
        if (m_server.isListening() && m_server.waitForNewConnection(0)) {
            m_socket.reset(m_server.nextPendingConnection());
            m_flow.reset();
        }
        if (!m_socket)
            return {};
        if (!m_flow)
            return finishConnecting();
        const bool unsent = !isDrained();
        if (const std::string come = exchange(*m_socket); !come.empty())
            m_trafficLog.add(TrafficLog::Way::In, wallNow(), m_flow->reversed(), asBytes(come));
        return checkOpen(unsent);
    }

    void watch(std::vector<Watch>& watches) const override
    {
        watches.push_back({static_cast<int>(m_server.socketDescriptor())});
        if (m_socket)
            watches.push_back({static_cast<int>(m_socket->socketDescriptor()), !m_flow || !isDrained()});
    }

    bool isDrained() const override { return !m_socket || m_socket->bytesToWrite() == 0; }

    std::string obstacle() const override
    {
        if (m_flow)
            return isDrained() ? "" : fmt::format("{} is not reading", m_flow->destination.text());
        return fmt::format("{} {}", m_server.isListening() ? "waiting for a client at" : "connecting to",
                           m_target.address.text());
    }

private:
    Result<> connect() override
    {
        if (m_socket || m_server.isListening())
            return {};
        auto socket = std::make_unique<Direct<QTcpSocket>>();
        return bindTo(*socket, m_target).map([&] {
            m_socket = std::move(socket);
            m_socket->connectToHost(toQt(m_target.address.address, m_target.interface), m_target.address.port);
            m_began = steadyNow();
        });
    }

    Result<> finishConnecting()
    {
        if (m_socket->state() == QAbstractSocket::ConnectingState && isReady(*m_socket, true))
            m_socket->waitForConnected(1);
        if (m_socket->state() == QAbstractSocket::ConnectedState) {
            m_socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
            m_flow = flowOf(*m_socket);
            m_trafficLog.addControl(wallNow(), m_server.isListening() ? m_flow->reversed() : *m_flow,
                                    TrafficLog::Control::Open);
            return {};
        }
        const bool waiting = m_socket->state() == QAbstractSocket::ConnectingState;
        if (waiting && steadyNow() - m_began < connectingTime)
            return {};
        const std::unique_ptr<QTcpSocket> failed = std::move(m_socket);
        const std::string peer = m_target.address.text();
        if (!waiting && failed->error() == QAbstractSocket::ConnectionRefusedError)
            return failure("{} refused the connection: nothing listens there, or the host is not reached", peer);
        return failure("cannot connect to {}: {}", peer,
                       waiting ? "no answer within 10 s" : failed->errorString().toStdString());
    }

    /// A peer may well close after a wrong message, so that is an error only if something could not be sent.
    Result<> checkOpen(bool unsent)
    {
        if (!m_flow || m_socket->state() == QAbstractSocket::ConnectedState)
            return {};
        const net::Flow flow = *m_flow;
        m_flow.reset();
        m_socket.reset();
        m_trafficLog.addControl(wallNow(), flow.reversed(), TrafficLog::Control::Close);
        return unsent ? failure("{} closed the connection", flow.destination.text()) : Result<>();
    }

    Target m_target;
    TrafficLog& m_trafficLog;
    Direct<QTcpServer> m_server;
    std::unique_ptr<QTcpSocket> m_socket;
    /// From us, once connected.
    std::optional<net::Flow> m_flow;
    Nanoseconds m_began = 0;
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
