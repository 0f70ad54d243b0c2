#pragma once

#include "core/analysis/records.h"
#include "core/index/snapshot.h"
#include "core/rtps/type_resolver.h"

namespace reprowire::session {

/// A topic or a writer that the user has pointed at.
struct SampleSource {
    /// Uses the record if that is a topic or a writer, and otherwise the first user submessage of the row.
    static std::optional<SampleSource> at(const index::Snapshot& snapshot, const analysis::RecordRef& record,
                                          std::optional<index::RowId> row);

    /// What `index::DecodeSettings::bind` takes: the topic, or the writer's GUID if a writer was chosen or has no
    /// topic.
    std::string bindable{};
    /// For a topic, this is one of its writers.
    std::optional<rtps::Guid> writer{};
    /// It is null if the type is unknown.
    std::shared_ptr<const rtps::SampleType> type{};
};

/// The types in the user's files, and the types that the capture describes.
rtps::SampleTypes knownTypes(const index::Snapshot& snapshot);
/// Fails if no type has that name, and suggests the most similar name.
Result<> checkType(const index::Snapshot& snapshot, const std::string& name);
/// Fails if a binding names a topic that the capture does not announce, and suggests the most similar topic.
Result<> checkSubject(const index::Snapshot& snapshot, const std::string& subject);

} // namespace reprowire::session
