#pragma once

#include "core/session/listing.h"

namespace reprowire::session {

/// The rows before `first` without which later ones would lack names, QoS or types: the latest announcement of each
/// DDS participant and endpoint that is still there. SOME/IP needs none, since its discovery repeats.
Rows lastingDiscovery(const index::Snapshot& snapshot, index::RowId first, CancelToken& token);

} // namespace reprowire::session
