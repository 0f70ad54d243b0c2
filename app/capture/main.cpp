// The only program that holds capture rights. It opens one interface and writes its frames to standard output as
// pcapng, until standard input ends. It opens no file and dissects nothing.

#include "core/capture/pcapng.h"

#include <pcap/pcap.h>
#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <stdexcept>

namespace {

using namespace reprowire;
namespace pcapng = capture::pcapng;
using Handle = std::unique_ptr<pcap_t, decltype(&pcap_close)>;

constexpr int snapLength = 262144;
constexpr int kernelBufferSize = 64 << 20;
/// How long the kernel may hold frames back, to hand them over in blocks.
constexpr int batchMilliseconds = 25;

std::string howToGetRights(const std::string& interface)
{
    std::error_code ignored;
    return "no right to capture on " + interface + ". Give it to the capture helper, once after each build, with:\n" +
           "sudo setcap cap_net_raw,cap_net_admin=eip '" +
           std::filesystem::read_symlink("/proc/self/exe", ignored).string() + "'";
}

Handle activate(const std::string& interface)
{
    std::array<char, PCAP_ERRBUF_SIZE> error{};
    Handle handle(pcap_create(interface.c_str(), error.data()), pcap_close);
    if (!handle)
        throw std::runtime_error(error.data());
    pcap_set_snaplen(handle.get(), snapLength);
    pcap_set_promisc(handle.get(), interface == "any" ? 0 : 1);
    pcap_set_timeout(handle.get(), batchMilliseconds);
    pcap_set_buffer_size(handle.get(), kernelBufferSize);
    pcap_set_tstamp_precision(handle.get(), PCAP_TSTAMP_PRECISION_NANO);

    const int status = pcap_activate(handle.get());
    if (status == PCAP_ERROR_PERM_DENIED || status == PCAP_ERROR_PROMISC_PERM_DENIED)
        throw std::runtime_error(howToGetRights(interface));
    if (status == PCAP_ERROR_NO_SUCH_DEVICE)
        throw std::runtime_error("there is no interface named " + interface);
    if (status == PCAP_ERROR_IFACE_NOT_UP)
        throw std::runtime_error(interface + " is down. Bring it up with:\nsudo ip link set " + interface + " up");
    if (status < 0 || pcap_setnonblock(handle.get(), 1, error.data()) != 0)
        throw std::runtime_error("cannot capture on " + interface + ": " + pcap_geterr(handle.get()));
    return handle;
}

void setFilter(pcap_t* handle, const std::string& filter)
{
    bpf_program program{};
    const bool accepted = pcap_compile(handle, &program, filter.c_str(), 1, PCAP_NETMASK_UNKNOWN) == 0 &&
                          pcap_setfilter(handle, &program) == 0;
    pcap_freecode(&program);
    if (!accepted) {
        throw std::runtime_error("the capture filter is not valid (" + std::string(pcap_geterr(handle)) +
                                 "). It takes tcpdump's syntax, such as: udp and host 192.0.2.1");
    }
}

class Recorder {
public:
    Recorder(pcap_t* handle, const std::string& interface, u64 limit)
        : m_handle(handle),
          m_left(limit ? limit : UINT64_MAX),
          m_tick(pcap_get_tstamp_precision(handle) == PCAP_TSTAMP_PRECISION_NANO ? 1 : 1000)
    {
        // Raw IP is the one link type whose number in files is not libpcap's own.
        const int linkType = pcap_datalink(handle) == DLT_RAW ? 101 : pcap_datalink(handle);
        pcapng::writeSectionHeader(m_out);
        pcapng::writeInterface(m_out, {static_cast<u16>(linkType), snapLength, interface});
        flush();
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
        flush();
    }

private:
    void takeFrames()
    {
        const auto keep = [](u_char* self, const pcap_pkthdr* header, const u_char* data) {
            auto& recorder = *reinterpret_cast<Recorder*>(self);
            const Nanoseconds time = header->ts.tv_sec * second + header->ts.tv_usec * recorder.m_tick;
            pcapng::writeFrame(recorder.m_out, {.time = time, .originalSize = header->len}, {data, header->caplen});
            --recorder.m_left;
        };
        const int most = static_cast<int>(std::min<u64>(m_left, 4096));
        const int status = pcap_dispatch(m_handle, most, keep, reinterpret_cast<u_char*>(this));
        noteDrops(false);
        flush();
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

    void flush()
    {
        if (std::fwrite(m_out.data(), 1, m_out.size(), stdout) != m_out.size() || std::fflush(stdout) != 0)
            throw std::runtime_error("nobody reads the capture any more");
        m_out.clear();
    }

    pcap_t* m_handle;
    u64 m_left;
    Nanoseconds m_tick;
    u64 m_drops = 0;
    std::chrono::system_clock::time_point m_lastCounted;
    Bytes m_out;
};

} // namespace

int main(int count, char** arguments)
{
    if (count != 4) {
        std::fputs("usage: reprowire-capture INTERFACE FILTER FRAMES\nReprowire runs this itself; see reprowire-cli "
                   "capture.\n",
                   stderr);
        return 2;
    }
    // Ctrl+C reaches the whole process group; the parent then ends the capture in good order.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    try {
        const Handle handle = activate(arguments[1]);
        setFilter(handle.get(), arguments[2]);
        Recorder(handle.get(), arguments[1], std::strtoull(arguments[3], nullptr, 10)).run();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
