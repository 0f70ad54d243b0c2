#pragma once

#include "core/capture/source.h"

namespace reprowire::capture {

struct MergedPart {
    /// The name appears in messages and in the names of the interfaces.
    std::string name;
    std::unique_ptr<Source> source;
};

/// Produces one pcapng with the frames of all parts in order of time. Frames with equal times keep the order of the
/// parts. A damaged part contributes the frames before the damage, and the damage is reported at the end.
std::unique_ptr<Input> mergeByTime(std::vector<MergedPart> parts);

} // namespace reprowire::capture
