#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace reprowire::capture {

/// An anonymized file has this comment in its section header, so that nobody takes its zeros for values. It lacks
/// `ownCommentPrefix`, because an extract of the file must keep it.
constexpr std::string_view blankPayloadsComment = "Anonymized by Reprowire: the payloads are blank";
/// The same for a merge of such files with others. A file with any real payload must not call itself anonymized.
constexpr std::string_view someBlankPayloadsComment = "Merged by Reprowire: the payloads of some frames are blank";

inline bool hasBlankPayloads(const std::vector<std::string>& sectionComments)
{
    return std::ranges::count(sectionComments, blankPayloadsComment) > 0;
}

/// Whether some or all of the payloads are blank.
inline bool hasAnyBlankPayloads(const std::vector<std::string>& sectionComments)
{
    return hasBlankPayloads(sectionComments) || std::ranges::count(sectionComments, someBlankPayloadsComment) > 0;
}

} // namespace reprowire::capture
