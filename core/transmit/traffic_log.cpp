#include "core/transmit/traffic_log.h"

#include "core/capture/pcapng.h"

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
        for (bool last = false; !last; std::this_thread::sleep_for(last ? std::chrono::milliseconds() : m_lag)) {
            last = stop;
            const Bytes bytes = m_trafficLog->take(m_file);
            if (Result<> written = bytes.empty() ? Result<>() : output(bytes); !written)
                return written;
        }
        return {};
    }

private:
    std::shared_ptr<TrafficLog> m_trafficLog;
    u64 m_file;
    std::chrono::milliseconds m_lag;
};

} // namespace

void TrafficLog::append(Entry entry, std::optional<Way> way, ByteView bytes)
{
    constexpr std::size_t overhead = 80;
    if (m_copy)
        m_copy->append(entry, way, bytes);
    const std::lock_guard lock(m_mutex);
    if (way)
        ++(way == Way::Out ? m_counts.sent : m_counts.received);
    if (!m_keeps)
        return;
    if ((m_kept += bytes.size() + overhead) > mostBytes) {
        ++m_counts.unrecorded;
        return;
    }
    entry.size = bytes.size();
    m_entries.push_back(entry);
    reprowire::append(m_bytes, bytes);
}

TrafficLog::Counts TrafficLog::counts() const
{
    const std::lock_guard lock(m_mutex);
    return m_counts;
}

u64 TrafficLog::restart()
{
    const std::lock_guard lock(m_mutex);
    m_entries.clear();
    m_bytes.clear();
    m_counts = {};
    m_kept = 0;
    m_begun = false;
    return ++m_file;
}

Bytes TrafficLog::take(u64 file)
{
    const std::lock_guard taking(m_taking);
    std::unique_lock lock(m_mutex);
    if (file != m_file)
        return {};
    const std::vector<Entry> entries = std::exchange(m_entries, {});
    const Bytes bytes = std::exchange(m_bytes, {});
    const bool begun = std::exchange(m_begun, true);
    lock.unlock();
    Bytes out;
    if (!begun) {
        capture::pcapng::writeSectionHeader(out);
        capture::pcapng::writeInterface(out, {.linkType = 1, .name = "composer"});
    }
    std::size_t offset = 0;
    for (const Entry& entry : entries)
        write(entry, clip(bytes, std::exchange(offset, offset + entry.size), entry.size), out);
    return out;
}

void TrafficLog::write(const Entry& entry, ByteView bytes, Bytes& out)
{
    constexpr std::size_t largestSegment = 65'000;
    if (entry.flow.transport == net::Transport::None) {
        capture::pcapng::writeFrame(out, {.time = entry.time, .originalSize = static_cast<u32>(bytes.size())}, bytes);
    } else if (entry.control == Control::Open) {
        writeSegment(entry, entry.flow, {}, syn, out);
        writeSegment(entry, entry.flow.reversed(), {}, syn | ack, out);
    } else if (entry.control || entry.flow.transport == net::Transport::Udp) {
        writeSegment(entry, entry.flow, bytes, fin | ack, out);
    } else {
        for (std::size_t offset = 0; offset < bytes.size(); offset += largestSegment)
            writeSegment(entry, entry.flow, clip(bytes, offset, largestSegment), push | ack, out);
    }
}

void TrafficLog::writeSegment(const Entry& entry, const net::Flow& flow, ByteView bytes, u8 flags, Bytes& out)
{
    Stream& stream = m_streams[flow];
    if (!stream.framer)
        stream.framer = std::make_unique<compose::FrameBuilder>(compose::headersFor(flow));
    if (flow.transport == net::Transport::Tcp) {
        stream.framer->field("tcp.flags")->bits = flags;
        stream.framer->field("tcp.seq_raw")->bits = stream.sequence;
        stream.framer->field("tcp.ack_raw")->bits = flags & ack ? m_streams[flow.reversed()].sequence : 0;
        stream.sequence += flags & (syn | fin) ? 1 : static_cast<u32>(bytes.size());
    }

    if (stream.framer->frame(bytes, m_frame))
        capture::pcapng::writeFrame(out, {.time = entry.time, .originalSize = static_cast<u32>(m_frame.size())},
                                    m_frame);
}

std::unique_ptr<capture::Input> follow(std::shared_ptr<TrafficLog> trafficLog, std::chrono::milliseconds lag)
{
    return std::make_unique<TrafficLogInput>(std::move(trafficLog), lag);
}

} // namespace reprowire::transmit
