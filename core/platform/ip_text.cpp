#include "core/platform/ip_text.h"

#include <arpa/inet.h>

namespace reprowire::platform {
namespace {

template <std::size_t Size>
std::optional<std::array<u8, Size>> parseIpAddress(int family, std::string_view text)
{
    std::array<u8, Size> address{};
    if (inet_pton(family, std::string(text).c_str(), address.data()) != 1)
        return std::nullopt;
    return address;
}

} // namespace

std::optional<std::array<u8, 4>> parseIpv4(std::string_view text)
{
    return parseIpAddress<4>(AF_INET, text);
}

std::optional<std::array<u8, 16>> parseIpv6(std::string_view text)
{
    return parseIpAddress<16>(AF_INET6, text);
}

std::string formatIpv6(const std::array<u8, 16>& address)
{
    std::array<char, INET6_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET6, address.data(), text.data(), text.size());
}

} // namespace reprowire::platform
