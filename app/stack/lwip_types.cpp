#include "app/stack/lwip_types.h"

namespace reprowire::stack {

Buffer bufferOf(ByteView bytes)
{
    if (bytes.size() > UINT16_MAX)
        return nullptr;
    // One piece cannot hold the largest datagrams. The pool is no alternative: in Debian's lwIP 2.1.3, a chain from it
    // corrupts the heap.
    constexpr std::size_t largestPiece = 60'000;
    const ByteView first = clip(bytes, 0, largestPiece);
    Buffer buffer(pbuf_alloc(PBUF_RAW, static_cast<u16>(first.size()), PBUF_RAM));
    if (!buffer)
        return nullptr;
    std::ranges::copy(first, static_cast<u8*>(buffer->payload));
    if (bytes.size() > largestPiece) {
        Buffer rest = bufferOf(bytes.subspan(largestPiece));
        if (!rest)
            return nullptr;
        pbuf_cat(buffer.get(), rest.release());
    }
    return buffer;
}

Bytes bytesIn(const pbuf& buffer)
{
    Bytes bytes;
    for (const pbuf* piece = &buffer; piece; piece = piece->next)
        append(bytes, ByteView(static_cast<const u8*>(piece->payload), piece->len));
    return bytes;
}

ip_addr_t toLwip(const net::IpAddress& address, const netif& interface)
{
    const auto word = [](u64 bits) { return lwip_htonl(static_cast<u32>(bits)); };
    ip_addr_t result{};
    if (address.isV4()) {
        ip_2_ip4(&result)->addr = word(address.low);
        return result;
    }
    IP_ADDR6(&result, word(address.high >> 32), word(address.high), word(address.low >> 32), word(address.low));
    ip6_addr_assign_zone(ip_2_ip6(&result), IP6_UNKNOWN, &interface);
    return result;
}

net::IpAddress fromLwip(const ip4_addr_t& address)
{
    return net::IpAddress::v4(lwip_ntohl(address.addr));
}

net::IpAddress fromLwip(const ip6_addr_t& address)
{
    const ByteView octets = transmit::bytesOf(address.addr);
    return {load<u64>(octets.data(), ByteOrder::Big), load<u64>(&octets[8], ByteOrder::Big)};
}

net::IpAddress fromLwip(const ip_addr_t& address)
{
    return IP_IS_V4_VAL(address) ? fromLwip(*ip_2_ip4(&address)) : fromLwip(*ip_2_ip6(&address));
}

bool succeeded(err_t result, Bytes& events)
{
    if (result == ERR_OK)
        return true;
    StackError error = StackError::Other;
    switch (result) {
    case ERR_RTE: error = StackError::OutsideSubnet; break;
    case ERR_USE: error = StackError::PortInUse; break;
    case ERR_BUF: error = StackError::TooLarge; break;
    default: break;
    }
    appendRecord(events, {.kind = Kind::Failed, .number = static_cast<u32>(error)});
    return false;
}

} // namespace reprowire::stack
