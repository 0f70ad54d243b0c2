#include "core/rtps/cdr/encoding.h"

namespace reprowire::rtps::cdr {

namespace {

constexpr Quirks fastCdr2 = countsWideCharacters | fewerDelimiters | x87LongDouble | keepsOrigin;
constexpr Quirks fastCdr1 = finalByDefault | countsWideCharacters | fourByteCharacters | x87LongDouble;
constexpr auto table = std::to_array<Dialect>({
    {"xtypes-final", finalByDefault},
    {"xtypes", 0},
    {"cyclone-0.10", finalByDefault | flatKeys},
    {"fast-cdr-1", fastCdr1},
    {"fast-cdr-2", fastCdr2},
    {"fast-cdr-2-final", fastCdr2 | finalByDefault},
    {"ros-cyclone", fastCdr1 | requestHeader},
});

} // namespace

std::span<const Dialect> dialects()
{
    return table;
}

std::span<const u8> dialectsOf(VendorId sender, bool ofRos)
{
    using Order = std::array<u8, table.size()>;
    static constexpr Order rosOnCyclone{6, 2, 0, 1, 3, 4, 5};
    static constexpr Order cyclone{2, 0, 1, 3, 4, 5, 6};
    static constexpr Order fastDds{4, 5, 3, 1, 0, 2, 6};
    static constexpr Order others{1, 0, 3, 4, 5, 2, 6};
    const vendor::Family family = vendor::familyOf(sender);
    if (family == vendor::Family::Cyclone)
        return ofRos ? rosOnCyclone : cyclone;
    return family == vendor::Family::FastDds ? fastDds : others;
}

u8 dialectReadBy(VendorId vendor, u32 majorVersion, bool ofRos)
{
    constexpr u8 ofFastCdr1 = 3;
    // ROS 2 has its own serializers, which keep the layout of Fast CDR 1 in every version of Fast DDS.
    if (vendor::familyOf(vendor) == vendor::Family::FastDds && (majorVersion < 3 || ofRos))
        return ofFastCdr1;
    // A simulated participant has no vendor id.
    return vendor == 0 ? 0 : dialectsOf(vendor, ofRos).front();
}

std::optional<CdrEncoding> CdrEncoding::of(u16 encapsulation)
{
    CdrEncoding encoding{encapsulation % 2 ? ByteOrder::Little : ByteOrder::Big, encapsulation > 0x03};
    // XTypes 1.3 gives two sets of ids for XCDR2.
    switch (encapsulation & ~1) {
    case 0x00:
    case 0x06:
    case 0x10: return encoding;
    case 0x08:
    case 0x14: encoding.top = Extensibility::Appendable; return encoding;
    case 0x02:
    case 0x0A:
    case 0x12: encoding.top = Extensibility::Mutable; return encoding;
    default: return std::nullopt;
    }
}

u16 CdrEncoding::encapsulation() const
{
    int id = 0x00;
    if (top == Extensibility::Mutable)
        id = xcdr2 ? 0x0A : 0x02;
    else if (xcdr2)
        id = top == Extensibility::Appendable ? 0x08 : 0x06;
    return static_cast<u16>(id + (order == ByteOrder::Little ? 1 : 0));
}

std::string CdrEncoding::text() const
{
    constexpr std::array names{"final", "final", "appendable", "mutable"};
    return fmt::format("XCDR{} {}, {}-endian", xcdr2 ? 2 : 1, names[static_cast<std::size_t>(top)],
                       order == ByteOrder::Little ? "little" : "big");
}

} // namespace reprowire::rtps::cdr
