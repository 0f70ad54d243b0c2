#include "core/platform/devices.h"

#include "core/util/text.h"

#include <QFile>
#include <net/if.h>
#include <netinet/in.h>
#include <pcap/pcap.h>

namespace reprowire::platform {
namespace {

std::vector<std::string> addressesOf(const pcap_if_t& device)
{
    std::vector<std::string> texts;
    for (const pcap_addr_t* entry = device.addresses; entry; entry = entry->next) {
        if (entry->addr && entry->addr->sa_family == AF_INET)
            texts.push_back(ipv4Text(ntohl(reinterpret_cast<const sockaddr_in*>(entry->addr)->sin_addr.s_addr)));
        else if (entry->addr && entry->addr->sa_family == AF_INET6)
            texts.push_back(ipv6Text(reinterpret_cast<const sockaddr_in6*>(entry->addr)->sin6_addr.s6_addr));
    }
    return texts;
}

} // namespace

Result<std::vector<Device>> listDevices()
{
    std::array<char, PCAP_ERRBUF_SIZE> error{};
    pcap_if_t* first = nullptr;
    if (pcap_findalldevs(&first, error.data()) != 0)
        return failure("cannot list the interfaces: {}", error.data());
    std::vector<Device> devices;
    for (const pcap_if_t* device = first; device; device = device->next) {
        // libpcap also offers D-Bus, Bluetooth, USB and netfilter taps.
        if (if_nametoindex(device->name) == 0 && std::string_view(device->name) != "any")
            continue;
        devices.push_back({device->name, device->description ? device->description : "", addressesOf(*device),
                           (device->flags & PCAP_IF_UP) != 0, (device->flags & PCAP_IF_LOOPBACK) != 0});
    }
    pcap_freealldevs(first);
    return devices;
}

std::optional<u64> framesSeenOn(const std::string& device)
{
    // Unlike /sys/class/net, this follows the network namespace of the process.
    QFile table("/proc/self/net/dev");
    if (!table.open(QIODevice::ReadOnly))
        return std::nullopt;
    constexpr qsizetype received = 2;
    constexpr qsizetype sent = 10;
    std::optional<u64> total;
    for (QByteArray& line : table.readAll().split('\n')) {
        const QList<QByteArray> columns = line.replace(':', ' ').simplified().split(' ');
        if (columns.size() > sent && (device == "any" || columns[0].toStdString() == device))
            total = total.value_or(0) + columns[received].toULongLong() + columns[sent].toULongLong();
    }
    return total;
}

} // namespace reprowire::platform
