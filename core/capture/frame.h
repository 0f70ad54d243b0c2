#pragma once

#include "core/util/bytes.h"

#include <string>

namespace reprowire::capture {

/// An interface as a capture file describes it.
struct Interface {
    u16 linkType = 0;
    u32 snapLength = 0;
    std::string name{};
};

struct Frame {
    /// The position of the frame's bytes in the source.
    u64 offset = 0;
    Nanoseconds time = 0;
    u32 size = 0;
    /// The size on the wire. It is larger than `size` if a snap length cut the frame.
    u32 originalSize = 0;
    /// Interfaces are numbered across all sections of the file.
    u32 interface = 0;
};

} // namespace reprowire::capture
