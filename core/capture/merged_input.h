#pragma once

#include "core/capture/source.h"

namespace reprowire::capture {

struct MergedPart {
    /// For messages, and for the names of its interfaces.
    std::string name;
    std::unique_ptr<Source> source;
};

/// One pcapng with the frames of all parts: always the earliest of those that come next, and of equals the first
/// part's. A damaged part gives what it has, and the failure comes at the end.
std::unique_ptr<Input> mergeByTime(std::vector<MergedPart> parts);

} // namespace reprowire::capture
