#pragma once

#include "core/transmit/relay.h"

#include <functional>

namespace reprowire::transmit {

/// Turns what the kernel hands to a packet socket into the frames of the wire. It puts the VLAN tag back, completes the
/// checksum, and splits what segmentation or receive offloading has joined.
class WireFrameRestorer {
public:
    using Visitor = std::function<void(ByteView frame)>;

    /// A joined frame that cannot be split, such as one of a tunnel, is visited whole.
    void restore(const OffloadInfo& info, ByteView frame, const Visitor& visit);

private:
    bool split(const OffloadInfo& info, std::size_t checksumStart, const Visitor& visit);
    void completeChecksum(std::size_t start, std::size_t offset);

    Bytes m_frame;
    Bytes m_segment;
};

} // namespace reprowire::transmit
