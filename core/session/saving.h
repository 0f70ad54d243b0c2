#pragma once

#include "core/session/listing.h"

namespace reprowire::session {

/// Writes pcapng with the user's comments. With `only`, just the frames that those rows are made of.
Result<> save(const index::Snapshot& snapshot, const std::optional<Rows>& only, const std::string& path,
              Control& control);

} // namespace reprowire::session
