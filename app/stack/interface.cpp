#include "app/stack/interface.h"

#include "core/net/subnet.h"

#include <lwip/etharp.h>
#include <lwip/ethip6.h>
#include <lwip/igmp.h>
#include <lwip/inet_chksum.h>
#include <lwip/ip.h>
#include <lwip/mld6.h>
#include <lwip/prot/icmp6.h>
#include <lwip/prot/nd6.h>
#include <netif/ethernet.h>

namespace reprowire::stack {

using transmit::bytesOf;
using transmit::structureIn;

namespace {

u16 etherTypeOf(ByteView frame)
{
    return lwip_ntohs(structureIn<eth_hdr>(frame).type);
}

/// Absent unless the frame has an IP packet.
std::optional<net::IpAddress> destinationOf(ByteView frame)
{
    const ByteView packet = clip(frame, SIZEOF_ETH_HDR);
    if (etherTypeOf(frame) == ETHTYPE_IP)
        return fromLwip(ip4_addr_t{structureIn<ip_hdr>(packet).dest.addr});
    if (etherTypeOf(frame) != ETHTYPE_IPV6)
        return std::nullopt;
    ip6_addr_t address{};
    const auto header = structureIn<ip6_hdr>(packet);
    ip6_addr_copy_from_packed(address, header.dest);
    return fromLwip(address);
}

} // namespace

Interface::Interface(const transmit::HostAddresses& addresses, u16 mtu, Bytes& events)
    : m_addresses(addresses), m_mtu(mtu), m_events(events)
{
    netif_add_noaddr(&m_netif, this, initialize, ethernet_input);
    netif_set_default(&m_netif);
    netif_set_up(&m_netif);
    // The host has only the address that the user gave, and asks no router for another.
    m_netif.ip6_autoconfig_enabled = 0;
    m_netif.rs_count = 0;
}

err_t Interface::initialize(netif* interface)
{
    const Interface& self = of(interface);
    Bytes mac;
    appendNumber(mac, self.m_addresses.mac, ETH_HWADDR_LEN, ByteOrder::Big);
    std::ranges::copy(mac, interface->hwaddr);
    interface->hwaddr_len = ETH_HWADDR_LEN;
    interface->mtu = self.m_mtu;
    interface->flags = NETIF_FLAG_BROADCAST | NETIF_FLAG_ETHERNET | NETIF_FLAG_LINK_UP |
                       (self.address().isV4() ? NETIF_FLAG_ETHARP | NETIF_FLAG_IGMP : NETIF_FLAG_MLD6);
    interface->output = [](netif* from, pbuf* packet, const ip4_addr_t* to) {
        return of(from).sendPacket(*packet, fromLwip(*to));
    };
    interface->output_ip6 = [](netif* from, pbuf* packet, const ip6_addr_t* to) {
        return of(from).sendPacket(*packet, fromLwip(*to));
    };
    interface->linkoutput = [](netif* from, pbuf* frame) -> err_t {
        of(from).sendFrame(*frame);
        return ERR_OK;
    };
    return ERR_OK;
}

std::optional<net::IpAddress> Interface::nextHop(const net::IpAddress& destination) const
{
    if (isLinkLocal(destination) || isInSubnet(destination, address(), m_addresses.prefixLength))
        return destination;
    return m_addresses.gateway.isUnspecified() ? std::nullopt : std::optional(m_addresses.gateway);
}

void Interface::probe()
{
    const ip_addr_t own = toLwip(address(), m_netif);
    if (address().isV4()) {
        // The interface has no address yet, so the sender's address in the request is 0.0.0.0.
        etharp_request(&m_netif, ip_2_ip4(&own));
        return;
    }
    // The detection that lwIP has would take up to two seconds.
    ns_header solicitation{};
    solicitation.type = ICMP6_TYPE_NS;
    ip6_addr_copy_to_packed(solicitation.target_address, *ip_2_ip6(&own));
    ip6_addr_t group{};
    ip6_addr_set_solicitednode(&group, ip_2_ip6(&own)->addr[3]);
    ip6_addr_assign_zone(&group, IP6_MULTICAST, &m_netif);
    constexpr u16 size = sizeof solicitation;
    solicitation.chksum =
        ip6_chksum_pseudo(bufferOf(bytesOf(solicitation)).get(), IP6_NEXTH_ICMP6, size, IP6_ADDR_ANY6, &group);
    const Buffer packet(pbuf_alloc(PBUF_IP, size, PBUF_RAM));
    pbuf_take(packet.get(), &solicitation, size);
    constexpr u8 hopLimit = 255;
    ip6_output_if_src(packet.get(), IP6_ADDR_ANY6, &group, hopLimit, 0, IP6_NEXTH_ICMP6, &m_netif);
}

void Interface::start()
{
    const ip_addr_t own = toLwip(address(), m_netif);
    if (address().isV4()) {
        const ip4_addr_t mask{lwip_htonl(static_cast<u32>(~u64{0} << (32 - m_addresses.prefixLength)))};
        netif_set_addr(&m_netif, ip_2_ip4(&own), &mask, nullptr);
        return;
    }
    // lwIP keeps the link-local address at index 0.
    const s8_t index = isLinkLocal(address()) ? 0 : 1;
    if (index != 0)
        netif_create_ip6_linklocal_address(&m_netif, 1);
    netif_ip6_addr_set(&m_netif, index, ip_2_ip6(&own));
    for (s8_t i = 0; i <= index; ++i)
        netif_ip6_addr_set_state(&m_netif, i, IP6_ADDR_PREFERRED);
    m_netif.rs_count = 0;
}

void Interface::join(const net::IpAddress& group)
{
    const ip_addr_t converted = toLwip(group, m_netif);
    succeeded(group.isV4() ? igmp_joingroup_netif(&m_netif, ip_2_ip4(&converted))
                           : mld6_joingroup_netif(&m_netif, ip_2_ip6(&converted)),
              m_events);
}

void Interface::leave(const net::IpAddress& group)
{
    const ip_addr_t converted = toLwip(group, m_netif);
    if (group.isV4())
        igmp_leavegroup_netif(&m_netif, ip_2_ip4(&converted));
    else
        mld6_leavegroup_netif(&m_netif, ip_2_ip6(&converted));
}

void Interface::receiveFrame(ByteView frame)
{
    // With its Ethernet header, a packet that offloading has joined could be too large for lwIP.
    if (destinationOf(frame))
        return receivePacket(clip(frame, SIZEOF_ETH_HDR));
    if (Buffer buffer = bufferOf(frame))
        ethernet_input(buffer.release(), &m_netif);
}

void Interface::receivePacket(ByteView packet)
{
    if (Buffer buffer = packet.empty() ? nullptr : bufferOf(packet))
        ip_input(buffer.release(), &m_netif);
}

void Interface::receiveDatagram(const net::Flow& flow, u8 protocol, ByteView payload)
{
    const ip_addr_t source = toLwip(flow.source.address, m_netif);
    const ip_addr_t destination = toLwip(flow.destination.address, m_netif);
    Bytes packet;
    if (address().isV4()) {
        ip_hdr header{};
        IPH_VHL_SET(&header, 4, IP_HLEN / 4);
        IPH_LEN_SET(&header, lwip_htons(static_cast<u16>(IP_HLEN + payload.size())));
        IPH_TTL_SET(&header, 1);
        IPH_PROTO_SET(&header, protocol);
        ip4_addr_copy(header.src, *ip_2_ip4(&source));
        ip4_addr_copy(header.dest, *ip_2_ip4(&destination));
        IPH_CHKSUM_SET(&header, inet_chksum(&header, IP_HLEN));
        append(packet, bytesOf(header));
    } else {
        ip6_hdr header{};
        IP6H_VTCFL_SET(&header, 6, 0, 0);
        IP6H_PLEN_SET(&header, static_cast<u16>(payload.size()));
        IP6H_NEXTH_SET(&header, protocol);
        IP6H_HOPLIM_SET(&header, 1);
        ip6_addr_copy_to_packed(header.src, *ip_2_ip6(&source));
        ip6_addr_copy_to_packed(header.dest, *ip_2_ip6(&destination));
        append(packet, bytesOf(header));
    }
    append(packet, payload);
    receivePacket(packet);
}

err_t Interface::sendPacket(pbuf& packet, const net::IpAddress& destination)
{
    const ip_addr_t converted = toLwip(destination, m_netif);
    if (destination.isMulticast() || ip_addr_isbroadcast(&converted, &m_netif))
        return sendToNeighbour(packet, destination);
    const std::optional<net::IpAddress> neighbour = nextHop(destination);
    if (!neighbour)
        return ERR_RTE;
    // If the neighbour's MAC address is known, `sendFrame` erases the entry at once.
    const auto [entry, isFirst] = m_unresolved.try_emplace(destination, Unresolved{.queued = &packet});
    if (!isFirst && entry->second.queued != &packet) {
        entry->second.held.emplace_back(pbuf_clone(PBUF_LINK, PBUF_RAM, &packet));
        return entry->second.held.back() ? ERR_OK : ERR_MEM;
    }
    const err_t result = sendToNeighbour(packet, *neighbour);
    if (result != ERR_OK)
        m_unresolved.erase(destination);
    return result;
}

err_t Interface::sendToNeighbour(pbuf& packet, const net::IpAddress& neighbour)
{
    const ip_addr_t converted = toLwip(neighbour, m_netif);
    return neighbour.isV4() ? etharp_output(&m_netif, &packet, ip_2_ip4(&converted))
                            : ethip6_output(&m_netif, &packet, ip_2_ip6(&converted));
}

void Interface::sendFrame(const pbuf& frame)
{
    const Bytes bytes = bytesIn(frame);
    appendRecord(m_events, {Kind::Frame}, bytes);
    const std::optional<net::IpAddress> destination = destinationOf(bytes);
    if (const auto resolved = destination ? m_unresolved.extract(*destination) : decltype(m_unresolved)::node_type()) {
        for (const Buffer& packet : resolved.mapped().held) {
            if (packet)
                sendPacket(*packet, *destination);
        }
    }
}

void Interface::poll()
{
    using namespace std::chrono;
    // Linux also gives up after three requests.
    constexpr milliseconds longestWait(3000);
    netif_poll(&m_netif);
    std::erase_if(m_unresolved, [&](const auto& entry) {
        const auto waited = duration_cast<milliseconds>(Clock::now() - entry.second.since);
        appendRecord(m_events, {.kind = waited < longestWait ? Kind::Resolving : Kind::Unresolved,
                                .flow = {{address()}, {entry.first}},
                                .number = static_cast<u32>(waited.count())});
        return waited >= longestWait;
    });
}

} // namespace reprowire::stack
