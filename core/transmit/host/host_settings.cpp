#include "core/transmit/host/host_settings.h"

#include "core/net/packet.h"
#include "core/net/subnet.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::transmit {

using compose::StepError;

namespace {

void readAddress(std::string_view text, HostAddresses& host)
{
    const std::size_t slash = text.find('/');
    const std::optional<net::IpAddress> address = net::IpAddress::parse(trimmed(text.substr(0, slash)));
    const Result<u64> length =
        wire::parseUnsigned(trimmed(text.substr(slash + 1)), address && address->isV4() ? 32 : 128);
    if (!address || !length)
        throw StepError{phrase("address: give an address and a prefix length, as in 192.0.2.50/24 or fd00::50/64")};
    if (address->isMulticast() || address->isLoopback() || address->isUnspecified())
        throw StepError{phrase("address: a host cannot have the address {}", address->text())};
    host.address = *address;
    // With IPv6, lwIP looks for neighbours only within a /64.
    host.prefixLength = std::max(static_cast<u32>(*length), address->isV4() ? 0U : 64U);
}

u64 macIn(const compose::StepSettings& settings, const net::IpAddress& address)
{
    constexpr u64 locallyAdministered = u64{0x02} << 40;
    constexpr u64 groupBit = u64{0x01} << 40;
    // The same address in each run keeps the neighbours' ARP caches valid.
    if (!settings.has("mac"))
        return locallyAdministered | (address.isV4() ? address.low & UINT32_MAX : address.hash() >> 24);
    std::string digits = settings.text("mac");
    std::erase_if(digits, [](char letter) { return letter == ':' || letter == '-' || letter == '.'; });
    const u64 mac = net::macOf(parseHex(digits).value_or(Bytes()));
    if (mac == 0 || (mac & groupBit) != 0)
        throw StepError{phrase("mac: give a unicast MAC address, as in 02:00:00:00:00:50")};
    return mac;
}

net::IpAddress gatewayIn(const compose::StepSettings& settings, const HostAddresses& host)
{
    if (!settings.has("gateway"))
        return {};
    const std::optional<net::IpAddress> gateway = net::IpAddress::parse(settings.text("gateway"));
    if (!gateway || gateway->isV4() != host.address.isV4() || *gateway == host.address ||
        !(isLinkLocal(*gateway) || isInSubnet(*gateway, host.address, host.prefixLength)))
        throw StepError{phrase("gateway: give the address of another host in the subnet of {}/{}", host.address.text(),
                               host.prefixLength)};
    return *gateway;
}

std::optional<u16> numberUpTo(const compose::StepSettings& settings, std::string_view key, u16 most)
{
    const std::optional<u64> number = settings.number<u64>(key);
    if (number > most)
        throw StepError{phrase("{}: give a number up to {}", key, most)};
    return number ? std::optional(static_cast<u16>(*number)) : std::nullopt;
}

} // namespace

std::optional<HostSettings> HostSettings::of(const compose::StepSettings& settings)
{
    const std::string address = settings.text("address");
    if (address.find('/') == std::string::npos) {
        for (const std::string_view key : {"mac", "vlan", "priority", "gateway"}) {
            if (settings.has(key) && !settings.is(key, "none"))
                throw StepError{phrase("{}: only a host of its own has this setting; also give the peer an address "
                                       "with a prefix length, as in 192.0.2.50/24",
                                       key)};
        }
        return std::nullopt;
    }
    HostSettings host;
    readAddress(address, host.addresses);
    host.addresses.mac = macIn(settings, host.addresses.address);
    host.addresses.gateway = gatewayIn(settings, host.addresses);
    host.vlan = numberUpTo(settings, "vlan", 4094).value_or(0);
    if (const std::optional<u16> priority = numberUpTo(settings, "priority", 7))
        host.priority = static_cast<u8>(*priority);
    return host;
}

std::string HostSettings::text() const
{
    const std::string subnet = fmt::format("{}/{}", addresses.address.text(), addresses.prefixLength);
    return vlan == 0 ? subnet : phrase("{} in VLAN {}", subnet, vlan);
}

} // namespace reprowire::transmit
