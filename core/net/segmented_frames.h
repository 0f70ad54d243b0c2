#pragma once

#include "core/net/dissector.h"
#include "core/net/extent.h"

#include <map>

namespace reprowire::net {

/// Joins the segments into which a capture module has split a frame.
class SegmentedFrames {
public:
    struct JoinedFrame {
        Extents extents{};
        /// The snap length has cut a segment, so this many bytes at the end of the frame are not in `extents`.
        std::size_t missing = 0;
    };

    /// Takes the status of every packet of a module, before its frames. A segment has no number, so a frame is given up
    /// if a packet is missing between its segments.
    void notePacket(const ModuleStatus& status);
    /// Returns the frame if it is complete now. `place` is where `inner.data` lies in the file.
    std::optional<JoinedFrame> add(const InnerFrame& inner, const Extent& place);

private:
    struct Module {
        u16 counter = 0;
        /// By the module's interface.
        std::map<u32, JoinedFrame> pending{};
    };

    /// Only the modules that have incomplete frames.
    std::map<u32, Module> m_modules;
    ModuleStatus m_latest;
};

} // namespace reprowire::net
