#pragma once

#include "core/analysis/analysis_result.h"
#include "core/wire/field.h"

namespace reprowire::compose {

/// A value for an editor to offer.
struct Suggestion {
    std::string text;
    /// What it is in the capture; may be empty.
    std::string remark{};

    auto operator<=>(const Suggestion&) const = default;
};

/// The values that the open capture has for such a field: GUIDs, topics, types, services and their members.
std::vector<Suggestion> suggestionsFor(const wire::Field& field, const index::Snapshot& snapshot,
                                       const analysis::AnalysisResult& analysisResult);

} // namespace reprowire::compose
