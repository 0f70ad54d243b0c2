#include "core/anonymize/address_pseudonyms.h"

#include "core/analysis/discover_traffic.h"
#include "core/net/packet.h"

namespace reprowire::anonymize {

namespace {

constexpr u32 addressBits = 128;
constexpr u32 bitsBeforeIpv4 = 96;

/// A range of addresses with a standard meaning. A pseudonym is in the range exactly if its original is.
struct SpecialRange {
    net::IpAddress start;
    /// It counts all 128 bits, also for IPv4.
    u32 prefixLength;
    /// Its addresses are the same in every network, so they stay.
    bool isKept;
};

SpecialRange rangeOf(std::string_view text, u32 prefixLength, bool isKept)
{
    const net::IpAddress start = net::IpAddress::parse(text).value_or(net::IpAddress());
    return {start, prefixLength + (start.isV4() ? bitsBeforeIpv4 : 0), isKept};
}

const std::vector<SpecialRange>& specialRanges()
{
    static const std::vector<SpecialRange> ranges{
        rangeOf("0.0.0.0", 32, true),
        rangeOf("127.0.0.0", 8, true),
        rangeOf("255.255.255.255", 32, true),
        rangeOf("224.0.0.0", 24, true),
        rangeOf("::", 127, true),
        rangeOf("ff02::", 120, true),
        // These are the default groups of RTPS, of vsomeip, and of Cyclone DDS and Fast DDS with IPv6.
        rangeOf("239.255.0.1", 32, true),
        rangeOf("224.244.224.245", 32, true),
        rangeOf("ff02::ffff:efff:1", 128, true),
        rangeOf("ff1e::ffff:efff:1", 128, true),
        rangeOf("0.0.0.0", 8, false),
        rangeOf("10.0.0.0", 8, false),
        rangeOf("172.16.0.0", 12, false),
        rangeOf("192.168.0.0", 16, false),
        rangeOf("169.254.0.0", 16, false),
        rangeOf("fd00::", 8, false),
        rangeOf("fe80::", 64, false),
        rangeOf("ff02::1:ff00:0", 104, false),
    };
    return ranges;
}

u32 sharedBitsOf(const net::IpAddress& left, const net::IpAddress& right)
{
    return static_cast<u32>(left.high != right.high ? std::countl_zero(left.high ^ right.high)
                                                    : 64 + std::countl_zero(left.low ^ right.low));
}

/// The bits that decide whether the address is in a special range. They must not change.
u32 fixedBitsOf(const net::IpAddress& address)
{
    // An IPv6 group starts with its flags and its scope.
    u32 fixed = address.isMulticast() ? 16 : 0;
    for (const SpecialRange& range : specialRanges()) {
        const u32 shared = sharedBitsOf(address, range.start);
        if (shared >= range.prefixLength && range.isKept)
            return addressBits;
        fixed = std::max(fixed, std::min(shared + 1, range.prefixLength));
    }
    return fixed;
}

} // namespace

Bytes AddressPseudonyms::scrambled(ByteView original, std::size_t firstBit) const
{
    Bytes result(original.begin(), original.end());
    for (std::size_t bit = firstBit; bit < 8 * original.size(); ++bit) {
        const auto mask = static_cast<u8>(0x80 >> bit % 8);
        Bytes before(original.begin(), original.begin() + static_cast<std::ptrdiff_t>(bit / 8 + 1));
        before.back() = static_cast<u8>((before.back() | mask) & ~(mask - 1));
        before.push_back(static_cast<u8>(original.size()));
        if (bit == firstBit || m_secret.digestOf(before).front() % 2 == 1)
            result[bit / 8] ^= mask;
    }
    return result;
}

net::IpAddress AddressPseudonyms::scrambled(const net::IpAddress& address) const
{
    constexpr u32 bitsBeforeSuffix = 104;
    const u32 fixed = fixedBitsOf(address);
    const Bytes octets = address.octets();
    if (address.isV4() || fixed > bitsBeforeSuffix)
        return net::IpAddress::v6(scrambled(octets, fixed));
    // The group of a neighbour solicitation repeats the last 24 bits of an address, so they must not depend on the
    // rest.
    Bytes result = scrambled(clip(octets, 0, bitsBeforeSuffix / 8), fixed);
    append(result, scrambled(clip(octets, bitsBeforeSuffix / 8), 0));
    return net::IpAddress::v6(result);
}

net::IpAddress AddressPseudonyms::of(const net::IpAddress& address)
{
    const auto [entry, isNew] = m_addresses.try_emplace(address);
    if (isNew && (entry->second = scrambled(address)) != address)
        m_summary.replacements[{Summary::Kind::IpAddress, address.text()}] = entry->second.text();
    return entry->second;
}

rtps::GuidPrefix AddressPseudonyms::of(const rtps::GuidPrefix& prefix)
{
    const auto [entry, isNew] = m_prefixes.try_emplace(prefix);
    if (!isNew || !prefix.isKnown())
        return entry->second;
    // Most prefixes start with a vendor id. The analysis recognizes Discover by the first eight bytes of its prefix.
    const bool startsWithVendor = prefix.high >> 48 >= 0x0100 && prefix.high >> 48 < 0x0120;
    const std::size_t keptBits = startsWithVendor ? 16 : 0;
    entry->second = rtps::GuidPrefix::from(scrambled(prefix.octets(), analysis::isOfDiscover(prefix) ? 64 : keptBits));
    m_summary.replacements[{Summary::Kind::GuidPrefix, prefix.text()}] = entry->second.text();
    return entry->second;
}

u64 AddressPseudonyms::ofMac(u64 mac)
{
    constexpr u64 broadcast = 0xFFFF'FFFF'FFFF;
    constexpr u64 groupBit = u64{1} << 40;
    constexpr u64 localBit = u64{1} << 41;
    constexpr std::size_t size = 6;
    if (mac == 0 || mac == broadcast)
        return mac;
    const auto [entry, isNew] = m_macs.try_emplace(mac);
    if (isNew) {
        // Equal first bits would show which devices have one manufacturer, and no finding needs that.
        const Secret::Digest digest = m_secret.digestOf(asBytes(net::macText(mac)));
        entry->second = (mac & groupBit) | localBit | (net::macOf(clip(digest, 0, size)) & (groupBit - 1));
        m_summary.replacements[{Summary::Kind::Mac, net::macText(mac)}] = net::macText(entry->second);
    }
    return entry->second;
}

} // namespace reprowire::anonymize
