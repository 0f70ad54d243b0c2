#pragma once

#include "core/session/listing.h"

/// Chooses the discovery messages that are kept with a part of a capture.
namespace reprowire::session {

/// Adds the discovery messages of the rows' topics, participants and services, and sorts the result.
///
/// All of those between the first and the last row are added. Before the first row, only the latest message about each
/// subject is added. After the last row, a message is added only if its subject has not been announced before.
Rows withDiscovery(const index::Snapshot& snapshot, Rows rows, CancelToken& token);

/// The rows before `first` that a ring buffer must keep, because later rows would lack names, QoS or types without
/// them.
Rows lastingDiscovery(const index::Snapshot& snapshot, index::RowId first, CancelToken& token);

} // namespace reprowire::session
