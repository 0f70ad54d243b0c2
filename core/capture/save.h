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
};

/// Writes pcapng, atomically. From a pcapng source, every block and option that is not changed is copied as it is.
Result<> save(const Source& source, const SaveOptions& options, const std::string& path,
              const std::atomic<bool>& cancel);

} // namespace reprowire::capture
