#pragma once

#include "core/net/reassembly.h"
#include "core/rtps/submessage.h"

namespace reprowire::rtps {

/// Reassembles one sample from its DATA_FRAG submessages, which may come in any order and more than once.
class FragmentedSample {
public:
    /// `payload` says where the bytes of the fragments are. Returns whether the sample is now complete.
    bool add(const FragmentRange& fragments, net::ExtentView payload);

    net::Extents extents() const { return m_pieces.extents(); }
    /// Calls `visit(offset, extent)` for the bytes of these fragments that have arrived before. The offset counts from
    /// the start of the first fragment.
    void forEachOverlap(const FragmentRange& fragments,
                        const std::function<void(u64, const net::Extent&)>& visit) const;
    /// Whether all the bytes of these fragments have arrived.
    bool contains(const FragmentRange& fragments) const;
    /// The first missing fragments, as many as one NACK_FRAG can ask for.
    NumberSet missingFragments() const;

private:
    net::Reassembly m_pieces;
    u16 m_fragmentSize = 0;
};

} // namespace reprowire::rtps
