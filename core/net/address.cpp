#include "core/net/address.h"

#include "core/wire/text.h"
#include <arpa/inet.h>

namespace reprowire::net {

IpAddress IpAddress::v6(ByteView bytes)
{
    const std::array<u8, 16> octets = toArray<16>(bytes);
    return {load<u64>(octets.data(), ByteOrder::Big), load<u64>(&octets[8], ByteOrder::Big)};
}

std::optional<IpAddress> IpAddress::parse(std::string_view text)
{
    std::array<u8, 16> octets{};
    if (inet_pton(AF_INET, std::string(text).c_str(), octets.data()) == 1)
        return v4(load<u32>(octets.data(), ByteOrder::Big));
    if (inet_pton(AF_INET6, std::string(text).c_str(), octets.data()) == 1)
        return v6(octets);
    return std::nullopt;
}

std::string IpAddress::text() const
{
    if (isV4())
        return ipv4Text(static_cast<u32>(low));
    Bytes bytes;
    appendNumber(bytes, high, 8, ByteOrder::Big);
    appendNumber(bytes, low, 8, ByteOrder::Big);
    return ipv6Text(bytes);
}

std::string Endpoint::text() const
{
    return address.isV4() ? fmt::format("{}:{}", address.text(), port) : fmt::format("[{}]:{}", address.text(), port);
}

} // namespace reprowire::net
