#pragma once

#include "core/session/listing.h"

namespace reprowire::session {

/// Adds the discovery messages that explain the rows: those of their topics, participants and services. Of the ones
/// before the first row only the latest of each kind is taken, and of those after the last only what is still unknown.
/// The result is in capture order.
Rows withDiscovery(const index::Snapshot& snapshot, Rows rows, CancelToken& token);

} // namespace reprowire::session
