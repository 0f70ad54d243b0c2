#pragma once

#include "core/analysis/analysis_result.h"
#include "core/wire/field.h"

namespace reprowire::compose {

/// A value that an editor suggests for a field.
struct Suggestion {
    std::string text;
    /// What the value stands for in the capture. It may be empty.
    std::string remark{};

    auto operator<=>(const Suggestion&) const = default;
};

/// The values that the open capture has for such a field: GUIDs, topics, types, services and their members.
std::vector<Suggestion> suggestionsFor(const wire::Field& field, const index::Snapshot& snapshot,
                                       const analysis::AnalysisResult& analysisResult);

} // namespace reprowire::compose
