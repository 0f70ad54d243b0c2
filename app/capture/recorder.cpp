#include "app/capture/device.h"
#include "core/capture/pcapng.h"
#include "core/transmit/clock.h"

#include <poll.h>
#include <unistd.h>

#include <deque>
#include <stdexcept>
#include <utility>

namespace reprowire::helper {
namespace {

namespace pcapng = capture::pcapng;

/// One interface. Its frames wait here until the other interfaces have delivered all their earlier frames.
struct Port {
    struct Waiting {
        Nanoseconds time;
        std::size_t size;
    };

    std::string name;
    Handle handle;
    u32 index;
    std::deque<Waiting> waiting{};
    Bytes blocks{};
    std::size_t written = 0;
    /// The kernel holds no frame that is older than this time.
    Nanoseconds settled = 0;
    u64 drops = 0;
};

class Recorder {
public:
    Recorder(const std::vector<std::string>& interfaces, const std::string& filter, u64 limit)
        : m_left(limit ? limit : UINT64_MAX)
    {
        pcapng::writeSectionHeader(m_out);
        for (const std::string& name : interfaces)
            m_ports.push_back({name, activate(name), static_cast<u32>(m_ports.size())});
        giveUpRights();
        for (const Port& port : m_ports) {
            pcap_t* handle = port.handle.get();
            setFilter(handle, filter);
            // Raw IP is the one link type whose number in files is not libpcap's own.
            const int linkType = pcap_datalink(handle) == DLT_RAW ? 101 : pcap_datalink(handle);
            pcapng::writeInterface(m_out, {static_cast<u16>(linkType), snapLength, port.name});
            m_waits.push_back({pcap_get_selectable_fd(handle), POLLIN, 0});
        }
        m_waits.push_back({STDIN_FILENO, POLLIN, 0});
        flush(m_out);
    }

    void run()
    {
        while (m_left > 0 && m_waits.back().revents == 0 && m_error.empty())
            takeFrames();
        // The kernel still holds the last block, and under load many more.
        m_waits.pop_back();
        for (const Nanoseconds end = transmit::wallNow(); m_left > 0 && m_error.empty() && settled() < end;)
            takeFrames();
        release(INT64_MAX);
        noteDrops(true);
        flush(m_out);
        if (!m_error.empty())
            throw std::runtime_error(m_error);
    }

private:
    void takeFrames()
    {
        constexpr int mostAtOnce = 4096;
        const auto keep = [](u_char* self, const pcap_pkthdr* header, const u_char* data) {
            Port& port = *reinterpret_cast<Port*>(self);
            const Nanoseconds time = timeOf(port.handle.get(), *header);
            const std::size_t start = port.blocks.size();
            pcapng::writeFrame(port.blocks, {.time = time, .originalSize = header->len, .interface = port.index},
                               {data, header->caplen});
            port.waiting.push_back({time, port.blocks.size() - start});
        };
        poll(m_waits.data(), m_waits.size(), batchMilliseconds);
        const Nanoseconds handedOver = transmit::wallNow() - 3 * batchMilliseconds * millisecond;
        for (Port& port : m_ports) {
            const int count = pcap_dispatch(port.handle.get(), mostAtOnce, keep, reinterpret_cast<u_char*>(&port));
            if (count == PCAP_ERROR)
                m_error = "the capture on " + port.name + " has stopped: " + pcap_geterr(port.handle.get());
            port.settled = count > 0 ? port.waiting.back().time : std::max(port.settled, handedOver);
        }
        release(m_ports.size() == 1 ? INT64_MAX : settled());
        noteDrops(false);
        flush(m_out);
    }

    Nanoseconds settled() const
    {
        const auto isBehind = [](const Port& left, const Port& right) { return left.settled < right.settled; };
        return std::min_element(m_ports.begin(), m_ports.end(), isBehind)->settled;
    }

    void release(Nanoseconds until)
    {
        const auto comesFirst = [](const Port& left, const Port& right) {
            return !left.waiting.empty() && (right.waiting.empty() || left.waiting[0].time < right.waiting[0].time);
        };
        for (; m_left > 0; --m_left) {
            Port& port = *std::min_element(m_ports.begin(), m_ports.end(), comesFirst);
            if (port.waiting.empty() || port.waiting.front().time > until)
                break;
            append(m_out, clip(port.blocks, port.written, port.waiting.front().size));
            port.written += port.waiting.front().size;
            port.waiting.pop_front();
        }
        for (Port& port : m_ports) {
            if (port.written >= port.blocks.size() / 2)
                port.blocks.erase(port.blocks.begin(),
                                  port.blocks.begin() + static_cast<std::ptrdiff_t>(std::exchange(port.written, 0)));
        }
    }

    void noteDrops(bool always)
    {
        const Nanoseconds now = transmit::wallNow();
        if (!always && std::abs(now - m_lastCounted) < 200 * millisecond)
            return;
        m_lastCounted = now;
        for (Port& port : m_ports) {
            pcap_stat counts{};
            if (pcap_stats(port.handle.get(), &counts) != 0 ||
                (!always && u64{counts.ps_drop} + counts.ps_ifdrop == port.drops))
                continue;
            port.drops = u64{counts.ps_drop} + counts.ps_ifdrop;
            pcapng::writeDrops(m_out, now, counts.ps_ifdrop, counts.ps_drop, port.index);
        }
    }

    std::vector<Port> m_ports;
    /// One request for each interface, and the last one for standard input.
    std::vector<pollfd> m_waits;
    u64 m_left;
    Nanoseconds m_lastCounted = 0;
    std::string m_error;
    Bytes m_out;
};

} // namespace

void record(const std::vector<std::string>& interfaces, const std::string& filter, u64 limit)
{
    Recorder(interfaces, filter, limit).run();
}

} // namespace reprowire::helper
