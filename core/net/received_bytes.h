#pragma once

#include "core/net/extent.h"

namespace reprowire::net {

/// Keeps received bytes in memory and describes them by extents. With it, a simulated peer can use the reassembly that
/// was written for capture files.
class ReceivedBytes {
public:
    Extent keep(ByteView bytes)
    {
        const Extent extent{m_bytes.size(), static_cast<u32>(bytes.size())};
        append(m_bytes, bytes);
        return extent;
    }

    Bytes load(ExtentView extents) const
    {
        Bytes joined;
        for (const Extent& extent : extents)
            append(joined, clip(m_bytes, extent.offset, extent.size));
        return joined;
    }

    std::size_t size() const { return m_bytes.size(); }

private:
    Bytes m_bytes;
};

} // namespace reprowire::net
