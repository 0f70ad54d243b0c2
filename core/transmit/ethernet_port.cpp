#include "core/transmit/ethernet_port.h"

#include "core/transmit/clock.h"
#include "core/transmit/helper_connection.h"
#include "core/transmit/offload.h"
#include "core/util/text.h"

#include <system_error>

namespace reprowire::transmit {

namespace {

class HelperPort final : public EthernetPort {
public:
    HelperPort(std::string interface, std::unique_ptr<HelperConnection> helper)
        : m_interface(std::move(interface)), m_helper(std::move(helper))
    {
    }

    ~HelperPort() override
    {
        // The helper itself sends all that is in the socket, also after the socket is closed.
        if (m_helper->queuedBytes() > 0)
            std::ignore = drain([](Nanoseconds, ByteView) {});
    }

    /// The helper's first record is its status. The frames that come with it wait for the first `serve`.
    Result<> awaitHelper()
    {
        return serveUntil([this] { return m_status.mtu != 0; }, 10 * second,
                          [this](Nanoseconds time, ByteView frame) { appendRelayed(m_early, time, frame); });
    }

    std::size_t mtu() const override { return m_status.mtu; }

    Result<> send(ByteView frame) override
    {
        constexpr std::size_t mostQueued = 32 << 20;
        return checkFrameSize(frame, m_interface, mtu()).map([&] {
            if (m_helper->queuedBytes() > mostQueued)
                ++m_overruns;
            else if (!frame.empty())
                m_helper->queue(0, frame);
        });
    }

    Result<> flush() override { return m_helper->flush(); }

    Result<> serve(const Receiver& receive) override
    {
        if (!m_early.empty())
            takeRelayed(m_early, receive);
        return readRecords(receive);
    }

    Result<> drain(const Receiver& receive) override
    {
        m_helper->queue(0, {});
        ++m_requests;
        return serveUntil([this] { return m_status.answeredRequests == m_requests; }, second, receive);
    }

    void addPollRequests(std::vector<platform::PollRequest>& requests) const override
    {
        requests.push_back(m_helper->pollRequest());
        // The socket can be written at once, so the wait does not delay the early frames.
        requests.back().forWriting |= !m_early.empty();
    }

    u64 droppedFrames() const override { return m_status.dropped; }
    u64 unsentFrames() const override { return m_status.unsent + m_overruns; }
    u64 framesWithoutLink() const override { return m_status.withoutLink; }
    std::string firstSendError() const override
    {
        if (m_status.unsent > 0)
            return std::generic_category().message(static_cast<int>(m_status.firstSendError));
        return m_overruns > 0 ? phrase("the frames came faster than the interface could send them") : "";
    }

private:
    Result<> readRecords(const Receiver& receive)
    {
        return m_helper->serve([&](Nanoseconds time, ByteView bytes) {
            if (time == portStatusTime)
                m_status = structureIn<PortStatus>(bytes);
            else
                m_restorer.restore(structureIn<OffloadInfo>(bytes), clip(bytes, sizeof(OffloadInfo)),
                                   [&](ByteView frame) { receive(time, frame); });
        });
    }

    Result<> serveUntil(const std::function<bool()>& isDone, Nanoseconds timeout, const Receiver& receive)
    {
        for (const Nanoseconds end = steadyNow() + timeout; !isDone();) {
            if (steadyNow() > end)
                return failure("the capture helper for {} does not answer", printable(m_interface));
            std::array requests{m_helper->pollRequest()};
            if (Result<> served =
                    platform::waitForSockets(requests, 10 * millisecond).and_then([&] { return readRecords(receive); });
                !served)
                return served;
        }
        return {};
    }

    std::string m_interface;
    std::unique_ptr<HelperConnection> m_helper;
    WireFrameRestorer m_restorer;
    Bytes m_early;
    PortStatus m_status;
    u64 m_requests = 0;
    u64 m_overruns = 0;
};

} // namespace

Result<std::unique_ptr<EthernetPort>> EthernetPort::open(const std::string& interface)
{
    constexpr int bufferSize = 1 << 20;
    auto helper = HelperConnection::start({"--port", interface}, bufferSize);
    if (!helper)
        return tl::make_unexpected(helper.error());
    auto port = std::make_unique<HelperPort>(interface, std::move(*helper));
    if (const Result<> listening = port->awaitHelper(); !listening)
        return tl::make_unexpected(listening.error());
    return port;
}

} // namespace reprowire::transmit
