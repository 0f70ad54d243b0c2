#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace reprowire::capture {

/// An anonymized file has this comment in its section header, so that nobody takes its zeros for values. It lacks
/// `ownCommentPrefix`, because an extract of the file must keep it.
constexpr std::string_view blankPayloadsComment = "Anonymized by Reprowire: the payloads are blank";

inline bool hasBlankPayloads(const std::vector<std::string>& sectionComments)
{
    return std::ranges::count(sectionComments, blankPayloadsComment) > 0;
}

} // namespace reprowire::capture
