#include "app/capture/device.h"
#include "core/transmit/clock.h"
#include "core/transmit/relay.h"

#include <poll.h>
#include <unistd.h>

#include <stdexcept>
#include <utility>

namespace reprowire::helper {

namespace {

class Injector {
public:
    explicit Injector(pcap_t* handle) : m_handle(handle) { pcap_setdirection(handle, PCAP_D_IN); }

    void run()
    {
        std::array<pollfd, 2> waits{{{STDIN_FILENO, POLLIN, 0}, {pcap_get_selectable_fd(m_handle), POLLIN, 0}}};
        std::array<u8, 65536> block{};
        Bytes in;
        for (i64 told = -1;;) {
            if (std::exchange(told, m_sent) != m_sent)
                transmit::appendRelayed(m_out, m_sent, {});
            flush(m_out);
            poll(waits.data(), waits.size(), 250);
            takeAnswers();
            const ssize_t count = waits[0].revents ? read(STDIN_FILENO, block.data(), block.size()) : 0;
            if (waits[0].revents && count <= 0)
                return;
            append(in, std::span(block).first(static_cast<std::size_t>(count)));
            transmit::takeRelayed(in, [this](Nanoseconds due, ByteView frame) { send(due, frame); });
        }
    }

private:
    void send(Nanoseconds due, ByteView frame)
    {
        const Nanoseconds now = transmit::steadyNow();
        transmit::spinUntil(std::min(due, now + 10 * transmit::wakeMargin));
        while (pcap_inject(m_handle, frame.data(), frame.size()) < 0) {
            if ((errno != EAGAIN && errno != ENOBUFS) || transmit::steadyNow() - now > second)
                throw std::runtime_error(std::string("cannot send the frame: ") + pcap_geterr(m_handle));
        }
        ++m_sent;
        m_recent[slotOf(frame)] = {hashOf(frame), now};
    }

    static std::size_t hashOf(ByteView frame) { return std::hash<std::string_view>()(asText(frame)); }
    std::size_t slotOf(ByteView frame) const { return hashOf(frame) % m_recent.size(); }

    void takeAnswers()
    {
        const auto keep = [](u_char* self, const pcap_pkthdr* header, const u_char* data) {
            auto& injector = *reinterpret_cast<Injector*>(self);
            const ByteView frame(data, header->caplen);
            // The loopback interface hands back all that is sent.
            const auto [hash, time] = injector.m_recent[injector.slotOf(frame)];
            if (hash != hashOf(frame) || transmit::steadyNow() - time > second)
                transmit::appendRelayed(injector.m_out, timeOf(injector.m_handle, *header), frame);
        };
        if (pcap_dispatch(m_handle, 4096, keep, reinterpret_cast<u_char*>(this)) == PCAP_ERROR)
            throw std::runtime_error(pcap_geterr(m_handle));
    }

    pcap_t* m_handle;
    i64 m_sent = 0;
    Bytes m_out;
    std::vector<std::pair<std::size_t, Nanoseconds>> m_recent{std::size_t{1} << 18};
};

} // namespace

void inject(pcap_t* handle)
{
    if (pcap_datalink(handle) != DLT_EN10MB)
        throw std::runtime_error("raw frames can be sent on an Ethernet interface only");
    Injector(handle).run();
}

} // namespace reprowire::helper
