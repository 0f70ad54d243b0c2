#pragma once

#include "core/net/address.h"

namespace reprowire::net {

/// The prefix length counts the bits of the subnet's own IP version, as in 192.0.2.0/24.
inline bool isInSubnet(const IpAddress& address, const IpAddress& subnet, u32 prefixLength)
{
    const u32 bits = prefixLength + (subnet.isV4() ? 96 : 0);
    const auto haveSameStart = [](u64 left, u64 right, u32 count) {
        return count == 0 || (left ^ right) >> (64 - std::min(count, 64U)) == 0;
    };
    return haveSameStart(address.high, subnet.high, bits) &&
           haveSameStart(address.low, subnet.low, bits - std::min(bits, 64U));
}

/// Whether the address is in fe80::/10 or in 169.254.0.0/16.
inline bool isLinkLocal(const IpAddress& address)
{
    return isInSubnet(address, {u64{0xFE80} << 48, 0}, 10) || isInSubnet(address, IpAddress::v4(0xA9FE0000), 16);
}

} // namespace reprowire::net
