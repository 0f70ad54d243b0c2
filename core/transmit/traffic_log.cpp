#include "core/transmit/traffic_log.h"

#include "core/capture/before_fault.h"
#include "core/capture/pcapng.h"
#include "core/util/text.h"

#include <thread>

namespace reprowire::transmit {

namespace {

constexpr u8 fin = 0x01;
constexpr u8 syn = 0x02;
constexpr u8 push = 0x08;
constexpr u8 ack = 0x10;

class TrafficLogInput final : public capture::Input {
public:
    TrafficLogInput(std::shared_ptr<TrafficLog> trafficLog, std::chrono::milliseconds lag)
        : m_trafficLog(std::move(trafficLog)), m_file(m_trafficLog->restart()), m_lag(lag)
    {
    }

    Result<> copyTo(const capture::Output& output, const std::atomic<bool>& stop) override
    {
        while (true) {
            const bool isLast = stop;
            const Bytes bytes = m_trafficLog->take(m_file);
            if (Result<> written = bytes.empty() ? Result<>() : output(bytes); !written || isLast)
                return written;
            // Under load, fewer and larger updates leave more time for the thread that sends.
            const bool isBusy = bytes.size() > busyBytesPerMillisecond * static_cast<std::size_t>(m_lag.count());
            std::this_thread::sleep_for(isBusy ? 5 * m_lag : m_lag);
        }
    }

    bool isListening() const override { return m_trafficLog->isListening(); }

private:
    static constexpr std::size_t busyBytesPerMillisecond = 2000;

    std::shared_ptr<TrafficLog> m_trafficLog;
    u64 m_file;
    std::chrono::milliseconds m_lag;
};

} // namespace

bool TrafficLog::append(const LoggedPacket& event, ByteView bytes, const OwnSender& sender)
{
    constexpr std::size_t headerBytes = 80;
    if (m_observer && !event.isBeforeFault)
        m_observer(event, bytes, sender);
    const std::lock_guard lock(m_mutex);
    if (event.way)
        ++(event.way == Way::Out ? m_counts.sent : m_counts.received);
    if (event.way == Way::Out && sender.isReceivedInRun)
        ++m_counts.received;
    if (!m_keepsPackets)
        return false;
    m_keptBytes += bytes.size() + event.comment.size() + headerBytes;
    if (m_keptBytes > mostBytes) {
        ++m_counts.unrecorded;
        return false;
    }
    reprowire::append(m_bytes, bytes);
    reprowire::append(m_bytes, asBytes(event.comment));
    m_events.push_back(
        {event.time, event.flow, event.control, interfaceNumberOf(event), bytes.size(), event.comment.size()});
    return true;
}

u32 TrafficLog::interfaceNumberOf(const LoggedPacket& event)
{
    if (event.interface.empty())
        return 0;
    std::string name(event.interface);
    if (event.isBeforeFault)
        name += capture::beforeFaultSuffix;
    const auto number =
        static_cast<u32>(std::find(m_interfaces.begin() + 1, m_interfaces.end(), name) - m_interfaces.begin());
    if (number == m_interfaces.size())
        m_interfaces.push_back(name);
    return number;
}

void TrafficLog::addDrops(u64 count)
{
    const std::lock_guard lock(m_mutex);
    m_counts.dropped += count;
}

void TrafficLog::addSendError(const std::string& error)
{
    const std::lock_guard lock(m_mutex);
    if (m_counts.unsent++ == 0)
        m_counts.firstSendError = error;
}

std::vector<std::string> TrafficLog::PacketCounts::warnings() const
{
    std::vector<std::string> all;
    if (unrecorded > 0)
        all.push_back(
            phrase("the recording has reached its size limit, and lacks the last {}", counted(unrecorded, "packet")));
    if (dropped > 0)
        all.push_back(phrase("the system dropped {} before they could be read", counted(dropped, "datagram")));
    if (unsent > 0)
        all.push_back(
            phrase("{} could not be sent, and the first error was: {}", counted(unsent, "datagram"), firstSendError));
    return all;
}

TrafficLog::PacketCounts TrafficLog::counts() const
{
    const std::lock_guard lock(m_mutex);
    return m_counts;
}

u64 TrafficLog::restart()
{
    const std::lock_guard lock(m_mutex);
    m_events.clear();
    m_bytes.clear();
    m_counts = {};
    m_keptBytes = 0;
    m_interfaces.resize(1);
    m_declaredInterfaces = 0;
    m_isListening = true;
    return ++m_file;
}

Bytes TrafficLog::take(u64 file)
{
    constexpr std::size_t blockOverhead = 36;
    const std::lock_guard taking(m_taking);
    std::unique_lock lock(m_mutex);
    if (file != m_file)
        return {};
    // The two buffers are swapped and keep their memory, so that the thread that adds does not allocate it again.
    m_takenEvents.clear();
    m_takenBytes.clear();
    m_takenEvents.swap(m_events);
    m_takenBytes.swap(m_bytes);
    const ByteView bytes = m_takenBytes;
    const std::vector<std::string> interfaces = m_interfaces;
    const std::size_t declared = std::exchange(m_declaredInterfaces, interfaces.size());
    lock.unlock();
    Bytes out;
    out.reserve(bytes.size() + m_takenEvents.size() * blockOverhead);
    if (declared == 0)
        capture::pcapng::writeSectionHeader(out);
    for (const std::string& name : std::span(interfaces).subspan(declared))
        capture::pcapng::writeInterface(out, {.linkType = 1, .name = name});
    std::size_t offset = 0;
    for (const StoredEvent& event : m_takenEvents) {
        write(event, clip(bytes, offset, event.size), asText(clip(bytes, offset + event.size, event.commentSize)), out);
        offset += event.size + event.commentSize;
    }
    return out;
}

void TrafficLog::write(const StoredEvent& event, ByteView bytes, std::string_view comment, Bytes& out)
{
    constexpr std::size_t largestSegment = 65'000;
    if (event.flow.transport == net::Transport::None) {
        capture::pcapng::writeFrame(
            out, {.time = event.time, .originalSize = static_cast<u32>(bytes.size()), .interface = event.interface},
            bytes, comment);
    } else if (event.control == Control::Open) {
        writeSegment(event, event.flow, {}, syn, out);
        writeSegment(event, event.flow.reversed(), {}, syn | ack, out);
    } else if (event.control || event.flow.transport == net::Transport::Udp) {
        writeSegment(event, event.flow, bytes, fin | ack, out);
    } else {
        for (std::size_t offset = 0; offset < bytes.size(); offset += largestSegment)
            writeSegment(event, event.flow, clip(bytes, offset, largestSegment), push | ack, out);
    }
}

void TrafficLog::writeSegment(const StoredEvent& event, const net::Flow& flow, ByteView bytes, u8 flags, Bytes& out)
{
    LoggedFlow& stream = m_flows[flow];
    if (!stream.framer)
        stream.framer = std::make_unique<compose::FrameBuilder>(compose::headersFor(flow));
    if (flow.transport == net::Transport::Tcp) {
        stream.framer->field("tcp.flags")->bits = flags;
        stream.framer->field("tcp.seq_raw")->bits = stream.sequence;
        stream.framer->field("tcp.ack_raw")->bits = flags & ack ? m_flows[flow.reversed()].sequence : 0;
        stream.sequence += flags & (syn | fin) ? 1 : static_cast<u32>(bytes.size());
    }

    if (stream.framer->frame(bytes, m_frame))
        capture::pcapng::writeFrame(out, {.time = event.time, .originalSize = static_cast<u32>(m_frame.size())},
                                    m_frame);
}

std::unique_ptr<capture::Input> follow(std::shared_ptr<TrafficLog> trafficLog, std::chrono::milliseconds lag)
{
    return std::make_unique<TrafficLogInput>(std::move(trafficLog), lag);
}

} // namespace reprowire::transmit
