#include "app/capture/device.h"
#include "core/capture/pcapng.h"

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <stdexcept>

namespace reprowire::helper {
namespace {

namespace pcapng = capture::pcapng;

class Recorder {
public:
    Recorder(pcap_t* handle, const std::string& interface, u64 limit)
        : m_handle(handle), m_left(limit ? limit : UINT64_MAX)
    {
        // Raw IP is the one link type whose number in files is not libpcap's own.
        const int linkType = pcap_datalink(handle) == DLT_RAW ? 101 : pcap_datalink(handle);
        pcapng::writeSectionHeader(m_out);
        pcapng::writeInterface(m_out, {static_cast<u16>(linkType), snapLength, interface});
        flush(m_out);
    }

    void run()
    {
        std::array<pollfd, 2> waits{{{STDIN_FILENO, POLLIN, 0}, {pcap_get_selectable_fd(m_handle), POLLIN, 0}}};
        while (m_left > 0 && waits[0].revents == 0) {
            poll(waits.data(), waits.size(), 250);
            takeFrames();
        }
        // The kernel still holds the last block.
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(3 * batchMilliseconds);
        while (m_left > 0 && std::chrono::steady_clock::now() < deadline) {
            poll(&waits[1], 1, batchMilliseconds);
            takeFrames();
        }
        noteDrops(true);
        flush(m_out);
    }

private:
    void takeFrames()
    {
        const auto keep = [](u_char* self, const pcap_pkthdr* header, const u_char* data) {
            auto& recorder = *reinterpret_cast<Recorder*>(self);
            const Nanoseconds time = timeOf(recorder.m_handle, *header);
            pcapng::writeFrame(recorder.m_out, {.time = time, .originalSize = header->len}, {data, header->caplen});
            --recorder.m_left;
        };
        const int most = static_cast<int>(std::min<u64>(m_left, 4096));
        const int status = pcap_dispatch(m_handle, most, keep, reinterpret_cast<u_char*>(this));
        noteDrops(false);
        flush(m_out);
        if (status == PCAP_ERROR)
            throw std::runtime_error(std::string("the capture has stopped: ") + pcap_geterr(m_handle));
    }

    void noteDrops(bool always)
    {
        const auto now = std::chrono::system_clock::now();
        if (!always && now - m_lastCounted < std::chrono::milliseconds(200))
            return;
        m_lastCounted = now;
        pcap_stat counts{};
        if (pcap_stats(m_handle, &counts) != 0 || (!always && u64{counts.ps_drop} + counts.ps_ifdrop == m_drops))
            return;
        m_drops = u64{counts.ps_drop} + counts.ps_ifdrop;
        pcapng::writeDrops(m_out, std::chrono::nanoseconds(now.time_since_epoch()).count(), counts.ps_ifdrop,
                           counts.ps_drop);
    }

    pcap_t* m_handle;
    u64 m_left;

    u64 m_drops = 0;
    std::chrono::system_clock::time_point m_lastCounted;
    Bytes m_out;
};

} // namespace

void record(pcap_t* handle, const std::string& interface, u64 limit)
{
    Recorder(handle, interface, limit).run();
}

} // namespace reprowire::helper
