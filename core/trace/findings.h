#pragma once

#include "core/trace/trace.h"

namespace reprowire::trace {

/// The key of a hop's line in the System view.
std::string nodeKeyOf(std::size_t stream, const Trace::Hop& hop);
/// Adds a line of the System view and a lane for each hop of each stream, and a finding for each loss.
/// `judgesAtReceiver` says whether the analysis has left out the upstream frames.
void addTo(analysis::AnalysisResult& result, const Trace& trace, bool judgesAtReceiver);

} // namespace reprowire::trace
