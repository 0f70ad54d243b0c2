#pragma once

#include "core/wire/field.h"

namespace reprowire::rtps {

using VendorId = u16;

namespace vendor {

constexpr VendorId connext = 0x0101;
constexpr VendorId openDds = 0x0103;
constexpr VendorId connextMicro = 0x010A;
constexpr VendorId fastDds = 0x010F;
constexpr VendorId cyclone = 0x0110;

/// Vendors that share their vendor-specific ids.
enum class Family : u8 { Other, Rti, FastDds, Cyclone };

constexpr Family familyOf(VendorId id)
{
    switch (id) {
    case connext:
    case connextMicro: return Family::Rti;
    case fastDds: return Family::FastDds;
    case cyclone: return Family::Cyclone;
    default: return Family::Other;
    }
}

/// Holds one value for each family, such as a table of ids whose meaning depends on the vendor.
template <class T>
class PerFamily {
public:
    template <class Make>
    explicit PerFamily(const Make& make)
        : m_values{make(Family::Other), make(Family::Rti), make(Family::FastDds), make(Family::Cyclone)}
    {
    }
    const T& of(VendorId id) const { return m_values[static_cast<std::size_t>(familyOf(id))]; }

private:
    std::array<T, 4> m_values;
};

const wire::ValueNames& names();
std::string nameOf(VendorId id);

} // namespace vendor
} // namespace reprowire::rtps
