#pragma once

#include "core/requirements/outcome.h"
#include "core/util/job.h"

namespace reprowire::requirements {

/// Whether `suggestionsFor` can say something about the record: a topic, a writer, a service, a method or an event.
bool hasSuggestions(const analysis::RecordRef& record);
/// Requirements that the capture meets, with a margin. A cycle time in the definitions is taken as it is, also if the
/// capture does not meet it. With an empty record, they are about the whole capture.
Requirements suggestionsFor(const analysis::RecordRef& record, const index::Snapshot& snapshot,
                            const analysis::AnalysisResult& analysisResult, CancelToken& token);

} // namespace reprowire::requirements
