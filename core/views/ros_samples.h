#pragma once

#include "core/analysis/finding.h"
#include "core/views/sample_text.h"

/// The ROS 2 messages that read better as something else than a list of members.
namespace reprowire::views {

bool isRosSample(index::RowReader& reader, const Sample& sample);

struct RosLogEntry {
    /// "[WARN] planner: no route", as printable text.
    std::string text{};
    /// It is absent for DEBUG and INFO.
    std::optional<analysis::Severity> severity{};
};
/// It is absent unless the sample is an rcl_interfaces/msg/Log.
std::optional<RosLogEntry> rosLogEntryOf(index::RowReader& reader, const Sample& sample);

struct RosImage {
    /// A larger image is reduced, by leaving out rows and columns.
    static constexpr u32 largestSide = 1024;

    u32 width = 0;
    u32 height = 0;
    /// Red, green and blue for each pixel, row by row. For a CompressedImage, these are the bytes of its JPEG or PNG
    /// file, and the size is 0.
    Bytes bytes{};
    /// "640 × 480, rgb8"
    std::string caption{};
};
/// It is absent unless the sample is a sensor_msgs/msg/Image or CompressedImage. The error says why it cannot be shown.
std::optional<Result<RosImage>> rosImageOf(index::RowReader& reader, const Sample& sample);

} // namespace reprowire::views
