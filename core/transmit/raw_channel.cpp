#include "core/capture/input.h"
#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/relay.h"
#include "core/util/text.h"

#include <QNetworkInterface>
#include <QProcess>
#include <sys/socket.h>
#include <unistd.h>

namespace reprowire::transmit {

namespace {

/// The helper is reached through a socket of ours, since QProcess gives no descriptor to wait on.
class RawChannel final : public Channel {
public:
    RawChannel(const Target& target, TrafficLog& trafficLog)
        : m_trafficLog(trafficLog),
          m_interface(target.interface),
          m_mtu(static_cast<std::size_t>(
              QNetworkInterface::interfaceFromName(QString::fromStdString(m_interface)).maximumTransmissionUnit()))
    {
        std::array<int, 2> ends{-1, -1};
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
        m_socket = ends[0];
        // Small, so that little is on its way when the user stops.
        const int room = 16 << 10;
        setsockopt(m_socket, SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
        m_helper.setChildProcessModifier([other = ends[1]] {
            dup2(other, STDIN_FILENO);
            dup2(other, STDOUT_FILENO);
        });
        m_helper.start(QString::fromStdString(capture::helperPath()),
                       {"--inject", QString::fromStdString(m_interface), QString::fromStdString(target.answers)});
        m_helper.waitForStarted();
        close(ends[1]);
    }

    ~RawChannel() override
    {
        close(m_socket);
        m_helper.waitForFinished(1000);
    }

    Result<bool> send(ByteView frame, Nanoseconds due) override
    {
        constexpr std::size_t taggedHeader = 18;
        constexpr std::size_t batch = 8 << 10;
        if (m_mtu != 0 && frame.size() > m_mtu + taggedHeader)
            return failure("the frame has {}, and the MTU of {} is {}; split the message, or send IP fragments",
                           counted(frame.size(), "byte"), printable(m_interface), m_mtu);
        if (!m_ready || (m_out.size() >= batch && !flush()))
            return false;
        const Nanoseconds ahead = due - steadyNow();
        appendRelayed(m_out, due, frame);
        m_trafficLog.addFrame(TrafficLog::Way::Out, wallNow() + std::max<Nanoseconds>(ahead, 0), frame);
        ++m_taken;
        // Frames that are late anyway go in batches.
        if (ahead > 0)
            flush();
        return true;
    }

    Result<> serve() override
    {
        flush();
        std::array<u8, 65536> block{};
        const ssize_t count = recv(m_socket, block.data(), block.size(), MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
            m_helper.waitForFinished(1000);
            if (Result<> allowed = capture::mayRunHelper(); !allowed)
                return allowed;
            const std::string said(trimmed(m_helper.readAllStandardError().toStdString()));
            return said.empty()
                       ? failure("cannot run {}: {}", capture::helperPath(), m_helper.errorString().toStdString())
                       : failure("{}", said);
        }
        append(m_in, std::span(block).first(static_cast<std::size_t>(std::max<ssize_t>(count, 0))));
        takeRelayed(m_in, [&](Nanoseconds timeOrCount, ByteView frame) {
            m_ready = true;
            if (frame.empty())
                m_sent = timeOrCount;
            else
                m_trafficLog.addFrame(TrafficLog::Way::In, timeOrCount, frame);
        });
        return {};
    }

    void watch(std::vector<Watch>& watches) const override { watches.push_back({m_socket, !m_out.empty()}); }
    bool isDrained() const override { return m_sent == m_taken; }
    std::string obstacle() const override { return m_ready ? "" : "opening " + printable(m_interface); }
    Nanoseconds lead() const override { return 2 * wakeMargin; }

private:
    bool flush()
    {
        const ssize_t count =
            m_out.empty() ? 0 : ::send(m_socket, m_out.data(), m_out.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        m_out.erase(m_out.begin(), m_out.begin() + std::max<ssize_t>(count, 0));
        return m_out.empty();
    }

    TrafficLog& m_trafficLog;
    std::string m_interface;
    std::size_t m_mtu;
    QProcess m_helper;
    int m_socket = -1;
    Bytes m_out;
    Bytes m_in;
    bool m_ready = false;
    i64 m_taken = 0;
    i64 m_sent = 0;
};

} // namespace

Result<std::unique_ptr<Channel>> openRaw(const Target& target, TrafficLog& trafficLog)
{
    return std::make_unique<RawChannel>(target, trafficLog);
}

} // namespace reprowire::transmit
