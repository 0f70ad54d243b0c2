#pragma once

#include "core/capture/clock_correction.h"
#include "core/capture/source.h"

namespace reprowire::capture {

struct MergedPart {
    /// The name appears in messages and in the names of the interfaces. No other part has it.
    std::string name;
    std::shared_ptr<Source> source;
    ClockCorrection clock{};
};

/// The names of files: each without its folders, unless another has the same name.
std::vector<std::string> distinctNames(const std::vector<std::string>& paths);
/// Whether an interface of a merged capture comes from the part with that name.
bool isOfPart(const Interface& interface, const std::string& part);

/// Produces one pcapng with the frames of all parts in order of time. Frames with equal times keep the order of the
/// parts. A damaged part contributes the frames before the damage, and the damage is reported at the end.
std::unique_ptr<Input> mergeByTime(std::vector<MergedPart> parts, Source::MergePlanner plan);

} // namespace reprowire::capture
