#include "core/analysis/finding.h"

#include "core/util/text.h"
#include <fmt/format.h>

namespace reprowire::analysis {

std::string_view severityName(Severity severity)
{
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

std::string listed(const std::vector<std::string>& parts, std::string_view separator)
{
    const auto shown = std::span(parts).first(std::min<std::size_t>(parts.size(), 5));
    return joined(shown, separator) +
           (shown.size() < parts.size() ? phrase(" and {} more", parts.size() - shown.size()) : "");
}

std::string times(u64 count)
{
    return count == 1 ? translated("once") : count == 2 ? translated("twice") : counted(count, "time");
}

} // namespace reprowire::analysis
