#pragma once

#include "core/capture/save.h"
#include "core/session/listing.h"

namespace reprowire::session {

/// The frames that those rows need, or all, with their comments.
capture::SaveOptions savingOf(const index::Snapshot& snapshot, const std::optional<Rows>& only);

/// Writes pcapng with the user's comments. With `only`, just the frames that those rows are made of.
Result<> save(const index::Snapshot& snapshot, const std::optional<Rows>& only, const std::string& path,
              CancelToken& token);
/// Writes a report or a chart, whole or not at all, and never over the capture itself.
Result<> exportTo(const index::Snapshot& snapshot, const std::string& path, std::string_view content);

} // namespace reprowire::session
