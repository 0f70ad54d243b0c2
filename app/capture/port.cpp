#include "app/capture/device.h"
#include "core/transmit/clock.h"
#include "core/transmit/relay.h"

#include <arpa/inet.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <net/if_arp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <stdexcept>

namespace reprowire::helper {

namespace {

/// Uses a packet socket directly, because libpcap does not tell what offloading has done to a frame. The socket, its
/// ring and its promiscuous mode end with the process.
class PacketPort {
public:
    explicit PacketPort(const std::string& interface)
        : m_interface(interface), m_socket(socket(AF_PACKET, SOCK_RAW | SOCK_NONBLOCK, 0))
    {
        if (m_socket < 0 && errno == EPERM)
            throwOpenError(PCAP_ERROR_PERM_DENIED, interface);
        check(m_socket);
        const int index = ask(SIOCGIFINDEX).ifr_ifindex;
        if (ask(SIOCGIFHWADDR).ifr_hwaddr.sa_family != ARPHRD_ETHER)
            throw std::runtime_error(interface + " is not an Ethernet interface");
        if ((ask(SIOCGIFFLAGS).ifr_flags & IFF_UP) == 0)
            throwOpenError(PCAP_ERROR_IFACE_NOT_UP, interface);
        m_status.mtu = static_cast<u64>(ask(SIOCGIFMTU).ifr_mtu);

        // A frame that is larger than a slot of the ring waits in the socket's buffer.
        if (setsockopt(m_socket, SOL_SOCKET, SO_RCVBUFFORCE, &kernelBufferSize, sizeof kernelBufferSize) != 0)
            check(setsockopt(m_socket, SOL_SOCKET, SO_RCVBUF, &kernelBufferSize, sizeof kernelBufferSize));
        set(PACKET_COPY_THRESH, 1);
        set(PACKET_IGNORE_OUTGOING, 1);
        set(PACKET_VNET_HDR, 1);
        set(PACKET_VERSION, int{TPACKET_V2});
        set(PACKET_RX_RING, tpacket_req{blockSize, slotCount * slotSize / blockSize, slotSize, slotCount});
        void* ring = mmap(nullptr, std::size_t{slotCount} * slotSize, PROT_READ | PROT_WRITE, MAP_SHARED, m_socket, 0);
        check(ring == MAP_FAILED ? -1 : 0);
        m_ring = static_cast<u8*>(ring);
        set(PACKET_ADD_MEMBERSHIP, packet_mreq{index, PACKET_MR_PROMISC, 0, {}});
        const sockaddr_ll address{AF_PACKET, htons(ETH_P_ALL), index, 0, 0, 0, {}};
        check(bind(m_socket, reinterpret_cast<const sockaddr*>(&address), sizeof address));
    }

    void run()
    {
        Bytes in;
        reportStatus();
        for (Nanoseconds countedAt = 0;;) {
            writeOutput();
            // While the parent does not read, the ring fills, and the kernel counts what it drops.
            const auto ringEvents = static_cast<short>(m_out.waiting().size() < mostWaiting ? POLLIN : 0);
            const auto parentEvents = static_cast<short>(POLLIN | (m_out.waiting().empty() ? 0 : POLLOUT));
            std::array<pollfd, 2> waits{{{STDIN_FILENO, parentEvents, 0}, {m_socket, ringEvents, 0}}};
            poll(waits.data(), waits.size(), 100);
            if (waits[1].revents & POLLERR)
                throw std::runtime_error(m_interface + " has gone down, or has been removed");
            if (const Nanoseconds now = transmit::steadyNow(); now - countedAt > millisecond) {
                reportStatus();
                countedAt = now;
            }
            if (ringEvents)
                takeFrames();
            if ((waits[0].revents & ~POLLOUT) == 0)
                continue;
            const ssize_t count = read(STDIN_FILENO, m_block.data(), m_block.size());
            if (count <= 0)
                return;
            append(in, clip(m_block, 0, static_cast<std::size_t>(count)));
            transmit::takeRelayed(in, [this](Nanoseconds, ByteView frame) { sendOrAnswer(frame); });
        }
    }

private:
    static constexpr unsigned slotSize = 2048;
    static constexpr unsigned slotCount = 16384;
    static constexpr unsigned blockSize = 64 << 10;
    static constexpr std::size_t mostWaiting = 16 << 20;

    void check(int result) const
    {
        if (result < 0)
            throw std::runtime_error("cannot open " + m_interface + ": " + std::strerror(errno));
    }

    template <class Value>
    void set(int option, const Value& value) const
    {
        check(setsockopt(m_socket, SOL_PACKET, option, &value, sizeof value));
    }

    ifreq ask(unsigned long question) const
    {
        ifreq request{};
        m_interface.copy(request.ifr_name, IFNAMSIZ - 1);
        if (m_interface.size() >= IFNAMSIZ || ioctl(m_socket, question, &request) != 0)
            throwOpenError(PCAP_ERROR_NO_SUCH_DEVICE, m_interface);
        return request;
    }

    bool hasLink() const { return (ask(SIOCGIFFLAGS).ifr_flags & IFF_RUNNING) != 0; }

    void takeFrames()
    {
        constexpr int mostAtOnce = 256;
        for (int i = 0; i < mostAtOnce; ++i, m_nextSlot = (m_nextSlot + 1) % slotCount) {
            u8* slot = m_ring + m_nextSlot * slotSize;
            auto& header = *reinterpret_cast<tpacket2_hdr*>(slot);
            const std::atomic_ref status(header.tp_status);
            if ((status.load(std::memory_order_acquire) & TP_STATUS_USER) == 0)
                return;
            takeFrame(header, slot + header.tp_mac);
            status.store(TP_STATUS_KERNEL, std::memory_order_release);
        }
    }

    void takeFrame(const tpacket2_hdr& header, const u8* start)
    {
        ByteView frame(start, header.tp_snaplen);
        if (header.tp_status & TP_STATUS_COPY) {
            const ssize_t count = recv(m_socket, m_block.data(), m_block.size(), 0);
            frame = clip(clip(m_block, 0, count < 0 ? 0 : static_cast<std::size_t>(count)), transmit::virtioHeaderSize);
        }
        if (frame.size() != header.tp_len) {
            ++m_status.dropped;
            return;
        }
        transmit::OffloadInfo info;
        std::copy_n(start - transmit::virtioHeaderSize, transmit::virtioHeaderSize, reinterpret_cast<u8*>(&info));
        if (header.tp_status & TP_STATUS_VLAN_VALID) {
            info.vlanTpid = header.tp_status & TP_STATUS_VLAN_TPID_VALID ? header.tp_vlan_tpid : u16{ETH_P_8021Q};
            info.vlanTci = header.tp_vlan_tci;
        }
        transmit::appendRelayed(m_out.back(), header.tp_sec * second + header.tp_nsec, frame, transmit::bytesOf(info));
    }

    void sendOrAnswer(ByteView frame)
    {
        if (frame.empty()) {
            ++m_status.answeredRequests;
            return reportStatus();
        }
        std::array<u8, transmit::virtioHeaderSize> noOffload{};
        std::array<iovec, 2> parts{
            {{noOffload.data(), noOffload.size()}, {const_cast<u8*>(frame.data()), frame.size()}}};
        msghdr message{};
        message.msg_iov = parts.data();
        message.msg_iovlen = parts.size();
        m_status.withoutLink += m_hasLink ? 0 : 1;
        while (sendmsg(m_socket, &message, 0) < 0) {
            const int error = errno;
            // The socket is full if the link is slower than the frames come.
            pollfd room{m_socket, POLLOUT, 0};
            if (error == EAGAIN && poll(&room, 1, 100) > 0 && room.revents == POLLOUT)
                continue;
            if (m_hasLink && !hasLink())
                ++m_status.withoutLink;
            else if (m_hasLink && m_status.unsent++ == 0)
                m_status.firstSendError = error;
            return;
        }
    }

    void reportStatus()
    {
        m_hasLink = hasLink();
        tpacket_stats counts{};
        socklen_t size = sizeof counts;
        check(getsockopt(m_socket, SOL_PACKET, PACKET_STATISTICS, &counts, &size));
        m_status.dropped += counts.tp_drops;
        if (m_status != m_reported)
            transmit::appendRelayed(m_out.back(), transmit::portStatusTime, transmit::bytesOf(m_status));
        m_reported = m_status;
    }

    /// If the parent has closed its end, the frames that it has written before must still be sent.
    void writeOutput()
    {
        const ByteView bytes = m_out.waiting();
        const ssize_t count =
            bytes.empty() ? 0 : send(STDOUT_FILENO, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count >= 0 || errno != EAGAIN)
            m_out.take(count < 0 ? bytes.size() : static_cast<std::size_t>(count));
    }

    std::string m_interface;
    int m_socket;
    u8* m_ring = nullptr;
    std::size_t m_nextSlot = 0;
    bool m_hasLink = true;
    /// With BIG TCP, offloading joins up to 512 kB.
    Bytes m_block = Bytes(520 << 10);
    transmit::RelayQueue m_out;
    transmit::PortStatus m_status;
    transmit::PortStatus m_reported;
};

} // namespace

void servePort(const std::string& interface)
{
    PacketPort port(interface);
    giveUpRights();
    port.run();
}

} // namespace reprowire::helper
