#pragma once

#include "core/someip/discovery.h"

namespace reprowire::someip {

/// How an SD entry refers to options. In a draft the user says which ones it uses, and the two runs follow.

std::array<Entry::Run, 2> walkRuns(wire::Cursor& cursor);
/// In a freshly decoded tree, lets an entry that uses every option also use those that are added.
void generalizeRuns(wire::Node& root);
/// Keeps entries with their options. `origins` has, for each option of the changed list, the place that it had.
void renumberOptions(wire::Node& discovery, const std::vector<std::optional<std::size_t>>& origins);

} // namespace reprowire::someip
