#include "core/rtps/vendor.h"

#include <fmt/core.h>

namespace reprowire::rtps::vendor {

const wire::ValueNames& names()
{
    static const wire::ValueNames table{
        {0x0000, "Unknown vendor"},
        {connext, "RTI Connext"},
        {0x0102, "OpenSplice"},
        {openDds, "OpenDDS"},
        {0x0104, "MilSoft"},
        {0x0105, "Kongsberg InterCOM"},
        {0x0106, "Twin Oaks CoreDX"},
        {0x0107, "Lakota"},
        {0x0108, "ICOUP"},
        {0x0109, "ETRI Diamond"},
        {connextMicro, "RTI Connext Micro"},
        {0x010B, "Vortex Cafe"},
        {0x010C, "Vortex Gateway"},
        {0x010D, "Vortex Lite"},
        {0x010E, "Technicolor Qeo"},
        {0x0111, "GurumDDS"},
        {0x0112, "RustDDS"},
        {0x0113, "ZRDDS"},
        {0x0114, "Dust DDS"},
        {0x0115, "Safe DDS"},
        {0x0120, "Vortex Cloud"},
        {fastDds, "Fast DDS"},
        {cyclone, "Cyclone DDS"},
    };
    return table;
}

std::string nameOf(VendorId id)
{
    for (const wire::ValueName& known : names()) {
        if (known.value == id)
            return std::string(known.name);
    }
    return fmt::format("Vendor 0x{:04x}", id);
}

} // namespace reprowire::rtps::vendor
