#pragma once

#include "core/transmit/host/stack_protocol.h"

// The options of Debian's lwIP declare functions without C linkage.
extern "C" {
#include <lwip/opt.h>
}
#include <lwip/netif.h>

#include <memory>

/// Converts between our types and those of lwIP.
namespace reprowire::stack {

using transmit::appendRecord;
using transmit::StackError;
using transmit::StackRecord;
using Kind = StackRecord::Kind;

struct FreeBuffer {
    void operator()(pbuf* buffer) const { pbuf_free(buffer); }
};
using Buffer = std::unique_ptr<pbuf, FreeBuffer>;

/// Null if lwIP cannot hold that many bytes.
Buffer bufferOf(ByteView bytes);
Bytes bytesIn(const pbuf& buffer);

/// An address with a limited scope gets the zone of the interface.
ip_addr_t toLwip(const net::IpAddress& address, const netif& interface);
net::IpAddress fromLwip(const ip4_addr_t& address);
net::IpAddress fromLwip(const ip6_addr_t& address);
net::IpAddress fromLwip(const ip_addr_t& address);

/// Appends a `Failed` event, and returns false, unless the result is ERR_OK.
bool succeeded(err_t result, Bytes& events);

} // namespace reprowire::stack
