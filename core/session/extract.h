#pragma once

#include "core/session/row_list.h"
#include "core/session/session.h"

namespace reprowire::session {

/// A part of a capture, with the findings of the whole capture that are about this part.
struct Extract {
    Rows rows{};
    std::vector<const analysis::Finding*> findings{};
    /// The identities of the findings that the rows are known not to show; see `analysis::ExtractNote`.
    std::set<std::string> lostFindings{};

    /// A sentence that names the lost findings. It is empty if there are none.
    std::string remark() const;
};

/// With `explained`, the extract also gets the discovery messages, and the rows that its findings need to show again.
/// `options` are those with which the capture was read.
Extract extractOf(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult,
                  const Options& options, Rows rows, bool explained, CancelToken& token);

} // namespace reprowire::session
