#pragma once

#include "core/capture/frame.h"
#include "core/capture/source.h"

#include <map>

/// Discover adds the answers that it has received to a capture. They are on an interface of their own, by which the
/// analysis, and a user of Wireshark, can tell them from the frames that were captured.
namespace reprowire::capture {

/// An Ethernet frame.
struct AddedFrame {
    Bytes bytes{};
    std::string comment{};
};
using AddedFrames = std::vector<AddedFrame>;

/// This also holds after the file has been merged with others.
bool isOfDiscover(const Interface& interface);

/// A whole pcapng section in which all frames have that time.
Bytes sectionOf(const AddedFrames& frames, Nanoseconds time);
/// The same frames as blocks for a section that has these interfaces so far.
Bytes blocksOf(const AddedFrames& frames, Nanoseconds time, const std::vector<Interface>& interfaces);

/// The first `frameCount` frames of the source, and then the section. The source may be null.
std::unique_ptr<Input> followedBy(std::shared_ptr<const Source> source, u32 frameCount,
                                  std::map<u32, std::string> comments, Bytes section);

} // namespace reprowire::capture
