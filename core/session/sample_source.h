#pragma once

#include "core/analysis/analysis_result.h"
#include "core/rtps/type_resolver.h"

namespace reprowire::session {

/// A topic or a writer that the user has pointed at.
struct SampleSource {
    /// Of a System item, or else of the first user traffic in a row. Absent if neither is of one.
    static std::optional<SampleSource> at(const index::Snapshot& snapshot, const analysis::SystemNode* item,
                                          std::optional<index::RowId> row);

    /// As `index::DecodeSettings::bind` takes it: the topic if it is known, unless a writer was chosen.
    std::string bindable{};
    /// One of a topic's, if it has any.
    std::optional<rtps::Guid> writer{};
    /// Null if none is known.
    std::shared_ptr<const rtps::SampleType> type{};
};

/// Those of the user's files, and those that the capture describes.
rtps::SampleTypes knownTypes(const index::Snapshot& snapshot);
/// Says so if no type of that name is known, and offers the nearest.
Result<> checkType(const index::Snapshot& snapshot, const std::string& name);
/// Says so if a binding is for a topic that the capture does not announce, and offers the nearest.
Result<> checkSubject(const index::Snapshot& snapshot, const std::string& subject);

} // namespace reprowire::session
