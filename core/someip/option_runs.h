#pragma once

#include "core/someip/discovery.h"

namespace reprowire::someip {

/// Walks the two option runs of an SD entry. In a draft, the user lists the options that the entry uses, and the runs
/// are computed from that list.

std::array<Entry::OptionRun, 2> walkRuns(wire::Cursor& cursor);
/// For a tree that has just been decoded: sets an entry that uses every option to "all", so that it also uses the
/// options that are added later.
void generalizeRuns(wire::Node& root);
/// Updates the entries after the options were rearranged. `origins` has the earlier index of each option, or nothing
/// for a new option.
void renumberOptions(wire::Node& discovery, const std::vector<std::optional<std::size_t>>& origins);

} // namespace reprowire::someip
