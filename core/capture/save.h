#pragma once

#include "core/capture/source.h"

#include <map>

namespace reprowire::capture {

struct SaveOptions {
    /// How many numbered records to go through.
    u32 frameCount = 0;
    /// The frames to keep, counted from 0 and in order; all of them if absent.
    std::optional<std::vector<u32>> frames{};
    /// The comment of each frame that is to have one.
    std::map<u32, std::string> comments{};
    /// Frames before this one get its time, `restampedTo`. For a pcapng source in nanoseconds.
    u32 restampedUntil = 0;
    Nanoseconds restampedTo = 0;
};

/// Writes pcapng, atomically. From a pcapng source, every block and option that is not changed is copied as it is.
/// Gives the offset in the source at which it stopped.
Result<u64> save(const Source& source, const SaveOptions& options, const std::string& path,
                 const std::atomic<bool>& cancel);

} // namespace reprowire::capture
