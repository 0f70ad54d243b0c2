#pragma once

#include "core/index/samples.h"

namespace reprowire::views {

using index::Sample;

/// The sample's values as one printable line, or else its first bytes. A ROS 2 log message reads as in a terminal.
std::string sampleText(index::RowReader& reader, const Sample& sample, std::size_t longest);

/// Whether a definition describes the sample, also if the sample does not fit it.
bool hasType(index::RowReader& reader, const Sample& sample);
/// The group of the sample's values, with long arrays folded. It is absent if the type is unknown or does not fit.
std::optional<wire::Node> valueTreeOf(index::RowReader& reader, const Sample& sample);

/// A member of a sample that has no members of its own, or an array.
struct SampleMember {
    /// "pose.position.x"
    std::string path{};
    /// The name for filters and plots.
    std::string fieldName{};
    std::string text{};
    /// The text with all digits.
    std::string exactText{};
    bool isNumber = false;
};
std::vector<SampleMember> membersOf(const wire::Node& values);

} // namespace reprowire::views
