#pragma once

#include "core/compose/draft.h"
#include "core/net/address.h"

namespace reprowire::index {
class RowReader;
}

namespace reprowire::compose {

/// The values in the headers of a captured frame that belong to its sender and its receiver, and not to the one frame.
struct CapturedHeaders {
    struct VlanTag {
        u16 type = 0;
        /// The priority, the drop eligible bit and the id.
        u16 control = 0;

        u16 id() const { return control & 0x0FFF; }
        u16 priority() const { return control >> 13; }
        auto operator<=>(const VlanTag&) const = default;
    };

    static CapturedHeaders of(index::RowReader& reader, u32 row);

    /// Headers for raw Ethernet. Their lengths and checksums follow the payload.
    Draft draft() const;
    auto operator<=>(const CapturedHeaders&) const = default;

    net::Flow flow{};
    /// Both are 0 if the capture has no Ethernet header.
    u64 sourceMac = 0;
    u64 destinationMac = 0;
    /// The outermost tag comes first.
    std::vector<VlanTag> tags{};
    u8 ttl = 64;
    u8 trafficClass = 0;
};

} // namespace reprowire::compose
