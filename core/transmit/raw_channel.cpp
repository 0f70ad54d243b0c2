#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/helper_connection.h"
#include "core/util/text.h"

#include <QNetworkInterface>

namespace reprowire::transmit {

namespace {

class RawChannel final : public Channel {
public:
    RawChannel(const Target& target, TrafficLog& trafficLog, std::unique_ptr<HelperConnection> helper)
        : m_trafficLog(trafficLog),
          m_interface(target.interface),
          m_mtu(static_cast<std::size_t>(
              QNetworkInterface::interfaceFromName(QString::fromStdString(m_interface)).maximumTransmissionUnit())),
          m_helper(std::move(helper))
    {
    }

    Result<bool> send(ByteView frame, Nanoseconds due, std::string_view linkName) override
    {
        constexpr std::size_t batchSize = 8 << 10;
        if (const Result<> fits = checkFrameSize(frame, m_interface, m_mtu); !fits)
            return tl::make_unexpected(fits.error());
        if (!m_isOpen)
            return false;
        if (m_helper->queuedBytes() >= batchSize) {
            if (const Result<> flushed = m_helper->flush(); !flushed || m_helper->queuedBytes() > 0)
                return flushed.map([] { return false; });
        }
        const Nanoseconds timeLeft = due - steadyNow();
        m_helper->queue(due, frame);
        m_trafficLog.addFrame(TrafficLog::Way::Out, wallNow() + std::max<Nanoseconds>(timeLeft, 0), frame, {linkName});
        ++m_taken;
        // Frames that are late anyway are passed on in batches.
        return (timeLeft > 0 ? m_helper->flush() : Result<>()).map([] { return true; });
    }

    Result<> serve() override
    {
        return m_helper->serve([&](Nanoseconds timeOrCount, ByteView frame) {
            m_isOpen = true;
            if (frame.empty())
                m_sent = timeOrCount;
            else
                m_trafficLog.addFrame(TrafficLog::Way::In, timeOrCount, frame);
        });
    }

    void addPollRequests(std::vector<PollRequest>& requests) const override
    {
        requests.push_back(m_helper->pollRequest());
    }
    bool isDrained() const override { return m_sent == m_taken; }
    Blocker blockedBy() const override
    {
        return m_isOpen ? Blocker() : Blocker{phrase("opening {}", printable(m_interface))};
    }
    Nanoseconds leadTime() const override { return 2 * wakeMargin; }

private:
    TrafficLog& m_trafficLog;
    std::string m_interface;
    std::size_t m_mtu;
    std::unique_ptr<HelperConnection> m_helper;
    bool m_isOpen = false;
    i64 m_taken = 0;
    i64 m_sent = 0;
};

} // namespace

Result<std::unique_ptr<Channel>> openRaw(const Target& target, TrafficLog& trafficLog)
{
    // With a small buffer, few frames are still on their way when the user stops the run.
    constexpr int bufferSize = 16 << 10;
    auto helper = HelperConnection::start({"--inject", target.interface, target.answerFilter}, bufferSize);
    if (!helper)
        return tl::make_unexpected(helper.error());
    return std::make_unique<RawChannel>(target, trafficLog, std::move(*helper));
}

} // namespace reprowire::transmit
