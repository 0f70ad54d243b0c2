#pragma once

#include "core/capture/source.h"

#include <map>

namespace reprowire::capture {

/// The comments that we put into a section header start with this text.
constexpr std::string_view ownCommentPrefix = "Reprowire: ";

struct SaveOptions {
    /// Saving stops after this many frames of the source.
    u32 frameCount = 0;
    /// The frames to keep, counted from 0 and sorted. Without a list, all frames are kept.
    std::optional<std::vector<u32>> frames{};
    /// The comments by frame. Other frames are written without a comment.
    std::map<u32, std::string> comments{};
    /// The frames before `restampedUntil` get the time `restampedTo`. The source must be a pcapng in nanoseconds.
    u32 restampedUntil = 0;
    Nanoseconds restampedTo = 0;
    /// If there are any, they replace our own earlier comments in the first section header.
    std::vector<std::string> sectionComments{};
};

/// Writes the source as pcapng, and leaves it to the caller to commit the file. From a pcapng source, every unchanged
/// block and option is copied exactly. Returns the offset in the source at which it stopped.
Result<u64> writePcapng(const Source& source, const SaveOptions& options, platform::OutputFile& file,
                        const std::atomic<bool>& cancel);
Result<u64> writePcapng(const Source& source, const SaveOptions& options, const Output& output,
                        const std::atomic<bool>& cancel);

} // namespace reprowire::capture
