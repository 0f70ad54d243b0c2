#pragma once

#include "core/util/bytes.h"

namespace reprowire::net {

/// A run of bytes in the capture file. Reassembly joins extents and never copies bytes, so a reassembled message
/// takes little memory, and each of its bytes can be traced to a frame.
struct Extent {
    u64 offset = 0;
    u32 size = 0;
    u32 frame = 0;
};

using Extents = std::vector<Extent>;
using ExtentView = std::span<const Extent>;

/// Appends the part of `extents` that holds bytes [offset, offset + size) of their concatenation.
inline void appendSlice(Extents& out, ExtentView extents, std::size_t offset, std::size_t size = SIZE_MAX)
{
    for (const Extent& extent : extents) {
        if (size == 0)
            return;
        if (offset >= extent.size) {
            offset -= extent.size;
            continue;
        }
        const std::size_t taken = std::min<std::size_t>(size, extent.size - offset);
        out.push_back({extent.offset + offset, static_cast<u32>(taken), extent.frame});
        size -= taken;
        offset = 0;
    }
}

inline Extents slice(ExtentView extents, std::size_t offset, std::size_t size = SIZE_MAX)
{
    Extents part;
    appendSlice(part, extents, offset, size);
    return part;
}

/// Bytes in memory, with their position in the file. They start `skip` bytes into `extents`.
struct Located {
    ByteView bytes{};
    ExtentView extents{};
    std::size_t skip = 0;

    /// `inner` must lie within `bytes`.
    Located part(ByteView inner) const
    {
        return {inner, extents, inner.empty() ? skip : skip + static_cast<std::size_t>(inner.data() - bytes.data())};
    }
    Extents where() const { return slice(extents, skip, bytes.size()); }
};

} // namespace reprowire::net
