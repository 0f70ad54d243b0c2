#include "app/capture/device.h"

#include "core/platform/process.h"

#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <stdexcept>

namespace reprowire::helper {

void throwOpenError(int pcapStatus, const std::string& interface)
{
    if (pcapStatus == PCAP_ERROR_PERM_DENIED || pcapStatus == PCAP_ERROR_PROMISC_PERM_DENIED)
        throw NoRightError("no right to capture on " + interface);
    if (pcapStatus == PCAP_ERROR_NO_SUCH_DEVICE)
        throw std::runtime_error("there is no interface named " + interface);
    if (pcapStatus == PCAP_ERROR_IFACE_NOT_UP)
        throw std::runtime_error(interface + " is down. Bring it up with:\nsudo ip link set " + interface + " up");
}

Handle activate(const std::string& interface, int holdMilliseconds)
{
    std::array<char, PCAP_ERRBUF_SIZE> error{};
    Handle handle(pcap_create(interface.c_str(), error.data()), pcap_close);
    if (!handle)
        throw std::runtime_error(error.data());
    pcap_set_snaplen(handle.get(), snapLength);
    pcap_set_promisc(handle.get(), interface == "any" ? 0 : 1);
    pcap_set_timeout(handle.get(), holdMilliseconds);
    pcap_set_buffer_size(handle.get(), kernelBufferSize);
    pcap_set_tstamp_precision(handle.get(), PCAP_TSTAMP_PRECISION_NANO);

    const int status = pcap_activate(handle.get());
    throwOpenError(status, interface);
    if (status < 0 || pcap_setnonblock(handle.get(), 1, error.data()) != 0)
        throw std::runtime_error("cannot capture on " + interface + ": " + pcap_geterr(handle.get()));
    return handle;
}

void giveUpRights()
{
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    if (syscall(SYS_capset, &header, none.data()) != 0)
        throw std::runtime_error("cannot give up the right to capture");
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

Nanoseconds timeOf(pcap_t* handle, const pcap_pkthdr& header)
{
    const Nanoseconds tick = pcap_get_tstamp_precision(handle) == PCAP_TSTAMP_PRECISION_NANO ? 1 : 1000;
    return header.ts.tv_sec * second + header.ts.tv_usec * tick;
}

void flush(Bytes& out)
{
    if (const std::error_code error = platform::write(platform::StandardStream::Output, asText(out)))
        throw std::runtime_error("cannot pass the frames on: " + error.message());
    out.clear();
}

} // namespace reprowire::helper
