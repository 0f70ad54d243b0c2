#include "core/capture/input.h"
#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/relay.h"
#include "core/util/text.h"

#include <QNetworkInterface>
#include <QProcess>

namespace reprowire::transmit {

namespace {

/// Talks to the capture helper through a socket of our own, because QProcess gives no handle to wait on.
class RawChannel final : public Channel {
public:
    RawChannel(const Target& target, TrafficLog& trafficLog, platform::LocalSocket socket,
               platform::LocalSocket helperEnd)
        : m_trafficLog(trafficLog),
          m_interface(target.interface),
          m_mtu(static_cast<std::size_t>(
              QNetworkInterface::interfaceFromName(QString::fromStdString(m_interface)).maximumTransmissionUnit())),
          m_socket(std::move(socket))
    {
        m_helper.setChildProcessModifier(
            [handle = helperEnd.handle()] { platform::LocalSocket::useAsStandardStreams(handle); });
        m_helper.start(QString::fromStdString(capture::helperPath()),
                       {"--inject", QString::fromStdString(m_interface), QString::fromStdString(target.answerFilter)});
        // If the helper does not start, `serve` finds the socket closed and reports why.
        m_helper.waitForStarted();
        helperEnd.close();
    }

    ~RawChannel() override
    {
        m_socket.close();
        m_helper.waitForFinished(1000);
    }

    Result<bool> send(ByteView frame, Nanoseconds due, std::string_view linkName) override
    {
        constexpr std::size_t taggedHeaderSize = 18;
        constexpr std::size_t batchSize = 8 << 10;
        if (m_mtu != 0 && frame.size() > m_mtu + taggedHeaderSize)
            return failure("the frame has {}, and the MTU of {} is {}; split the message, or send IP fragments",
                           counted(frame.size(), "byte"), printable(m_interface), m_mtu);
        if (!m_isOpen)
            return false;
        if (m_toHelper.size() >= batchSize) {
            if (const Result<> flushed = flush(); !flushed || !m_toHelper.empty())
                return flushed.map([] { return false; });
        }
        const Nanoseconds timeLeft = due - steadyNow();
        appendRelayed(m_toHelper, due, frame);
        m_trafficLog.addFrame(TrafficLog::Way::Out, wallNow() + std::max<Nanoseconds>(timeLeft, 0), frame, {linkName});
        ++m_taken;
        // Frames that are late anyway are passed on in batches.
        return (timeLeft > 0 ? flush() : Result<>()).map([] { return true; });
    }

    Result<> serve() override
    {
        if (Result<> flushed = flush(); !flushed)
            return flushed;
        std::array<u8, 65536> block{};
        const Result<std::size_t> count = checked(m_socket.read(block));
        if (!count)
            return tl::make_unexpected(count.error());
        append(m_fromHelper, std::span(block).first(*count));
        takeRelayed(m_fromHelper, [&](Nanoseconds timeOrCount, ByteView frame) {
            m_isOpen = true;
            if (frame.empty())
                m_sent = timeOrCount;
            else
                m_trafficLog.addFrame(TrafficLog::Way::In, timeOrCount, frame);
        });
        return {};
    }

    void addPollRequests(std::vector<PollRequest>& requests) const override
    {
        requests.push_back({m_socket.handle(), !m_toHelper.empty()});
    }
    bool isDrained() const override { return m_sent == m_taken; }
    Blocker blockedBy() const override
    {
        return m_isOpen ? Blocker() : Blocker{phrase("opening {}", printable(m_interface))};
    }
    Nanoseconds leadTime() const override { return 2 * wakeMargin; }

private:
    Result<> flush()
    {
        if (m_toHelper.empty())
            return {};
        return checked(m_socket.write(m_toHelper)).map([&](std::size_t count) {
            m_toHelper.erase(m_toHelper.begin(), m_toHelper.begin() + static_cast<std::ptrdiff_t>(count));
        });
    }

    /// A closed socket means that the helper has ended. Its standard error then has the cause.
    Result<std::size_t> checked(const Result<std::optional<std::size_t>>& transferred)
    {
        if (!transferred)
            return failure("the connection to {} has failed: {}", capture::helperPath(), transferred.error());
        if (const std::optional<std::size_t>& count = *transferred)
            return *count;
        m_helper.waitForFinished(1000);
        if (const Result<> allowed = capture::mayRunHelper(); !allowed)
            return tl::make_unexpected(allowed.error());
        const std::string cause(trimmed(m_helper.readAllStandardError().toStdString()));
        if (cause.empty())
            return failure("cannot run {}: {}", capture::helperPath(), m_helper.errorString().toStdString());
        return tl::make_unexpected(cause);
    }

    TrafficLog& m_trafficLog;
    std::string m_interface;
    std::size_t m_mtu;
    QProcess m_helper;
    platform::LocalSocket m_socket;
    Bytes m_toHelper;
    Bytes m_fromHelper;
    bool m_isOpen = false;
    i64 m_taken = 0;
    i64 m_sent = 0;
};

} // namespace

Result<std::unique_ptr<Channel>> openRaw(const Target& target, TrafficLog& trafficLog)
{
    // With a small buffer, few frames are still on their way when the user stops the run.
    constexpr int bufferSize = 16 << 10;
    auto ends = platform::LocalSocket::makePair();
    const Result<> opened = ends.and_then([](const auto& pair) { return pair.first.setSendBufferSize(bufferSize); });
    if (!opened)
        return failure("cannot run {}: {}", capture::helperPath(), opened.error());
    return std::make_unique<RawChannel>(target, trafficLog, std::move(ends->first), std::move(ends->second));
}

} // namespace reprowire::transmit
