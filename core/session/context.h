#pragma once

#include "core/analysis/analysis_result.h"
#include "core/session/listing.h"

/// Chooses the discovery messages and the evidence that are kept with a part of a capture.
namespace reprowire::session {

/// Adds the discovery messages of the rows' topics, participants and services, and sorts the result.
///
/// All of those between the first and the last row are added. Before the first row, only the latest message about each
/// subject is added. After the last row, a message is added only if its subject has not been announced before.
Rows withDiscovery(const index::Snapshot& snapshot, Rows rows, CancelToken& token);

/// A part of a capture, with the findings of the whole capture that are about this part.
struct Extract {
    Rows rows{};
    std::vector<const analysis::Finding*> findings{};
};

/// With `explained`, the extract also gets the discovery messages and the whole evidence of its findings.
Extract extractOf(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult, Rows rows,
                  bool explained, CancelToken& token);

/// The rows before `first` that a ring buffer must keep, because later rows would lack names, QoS or types without
/// them.
Rows lastingDiscovery(const index::Snapshot& snapshot, index::RowId first, CancelToken& token);

} // namespace reprowire::session
