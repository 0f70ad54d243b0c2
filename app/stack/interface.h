#pragma once

#include "app/stack/lwip_types.h"

#include <chrono>
#include <map>
#include <optional>

namespace reprowire::stack {

/// The host's Ethernet interface in lwIP. The frames that it sends are appended to `events`.
class Interface {
public:
    Interface(const transmit::HostAddresses& addresses, u16 mtu, Bytes& events);
    Interface(const Interface&) = delete;

    netif& lwip() { return m_netif; }
    const net::IpAddress& address() const { return m_addresses.address; }
    /// The neighbour that gets the packets for a unicast address. It is absent if there is no route.
    std::optional<net::IpAddress> nextHop(const net::IpAddress& destination) const;

    /// Sends an ARP probe (RFC 5227), or the solicitation of duplicate address detection (RFC 4862).
    void probe();
    void start();
    void join(const net::IpAddress& group);
    void leave(const net::IpAddress& group);
    void receiveFrame(ByteView frame);
    void receiveDatagram(const net::Flow& flow, u8 protocol, ByteView payload);
    /// Delivers what the host has sent to itself, and reports the destinations whose MAC address is missing.
    void poll();

private:
    using Clock = std::chrono::steady_clock;
    /// A destination for which lwIP has queued a packet.
    struct Unresolved {
        Clock::time_point since = Clock::now();
        /// With IPv6, lwIP gives this packet to `sendPacket` again once it has the MAC address.
        const pbuf* queued = nullptr;
        /// The later packets. lwIP queues only ten or twenty, and a datagram can have 45 fragments.
        std::vector<Buffer> held{};
    };

    static err_t initialize(netif* interface);
    static Interface& of(netif* interface) { return *static_cast<Interface*>(interface->state); }
    err_t sendPacket(pbuf& packet, const net::IpAddress& destination);
    err_t sendToNeighbour(pbuf& packet, const net::IpAddress& neighbour);
    void sendFrame(const pbuf& frame);
    void receivePacket(ByteView packet);

    const transmit::HostAddresses m_addresses;
    const u16 m_mtu;
    Bytes& m_events;
    netif m_netif{};
    std::map<net::IpAddress, Unresolved> m_unresolved;
};

} // namespace reprowire::stack
