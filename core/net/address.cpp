#include "core/net/address.h"

#include "core/platform/ip_text.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::net {

IpAddress IpAddress::v6(ByteView bytes)
{
    const std::array<u8, 16> octets = toArray<16>(bytes);
    return {load<u64>(octets.data(), ByteOrder::Big), load<u64>(&octets[8], ByteOrder::Big)};
}

std::optional<IpAddress> IpAddress::parse(std::string_view text)
{
    if (const auto octets = platform::parseIpv4(text))
        return v4(load<u32>(octets->data(), ByteOrder::Big));
    if (const auto octets = platform::parseIpv6(text))
        return v6(*octets);
    return std::nullopt;
}

Bytes IpAddress::octets() const
{
    Bytes bytes;
    appendNumber(bytes, high, 8, ByteOrder::Big);
    appendNumber(bytes, low, 8, ByteOrder::Big);
    return bytes;
}

std::string IpAddress::text() const
{
    return isV4() ? ipv4Text(static_cast<u32>(low)) : ipv6Text(octets());
}

Result<Endpoint> Endpoint::parse(std::string_view text)
{
    text = trimmed(text);
    const std::size_t colon = text.rfind(':');
    const std::string_view host = text.substr(0, colon);
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    const std::string_view bare = bracketed ? host.substr(1, host.size() - 2) : host;
    const std::optional<IpAddress> address =
        IpAddress::parse(equalIgnoringCase(host, "localhost") ? "127.0.0.1" : bare);
    if (colon == std::string_view::npos || !address || (!bracketed && host.find(':') != std::string_view::npos))
        return failure("give an address and a port, such as 192.0.2.1:30509 or [fd00::1]:7411");
    const Result<u64> port = wire::parseUnsigned(text.substr(colon + 1), UINT16_MAX);
    if (!port)
        return failure("the port must be a number up to 65535");
    return Endpoint{*address, static_cast<u16>(*port)};
}

std::string Endpoint::text() const
{
    return address.isV4() ? fmt::format("{}:{}", address.text(), port) : fmt::format("[{}]:{}", address.text(), port);
}

} // namespace reprowire::net
