#pragma once

#include "core/compose/scenario.h"
#include "core/index/snapshot.h"

#include <atomic>

namespace reprowire::compose {

/// A link that goes where the flow went. `fromServer` tells the two ends of TCP apart.
Link linkAlong(const net::Flow& flow, bool fromServer = false);
/// With a link to this machine for each port.
Scenario onLoopback(const Scenario& captured);

/// Makes a scenario of captured rows, with their pauses and addresses. Messages that shared a datagram stay together.
/// The rows are in capture order.
Result<Scenario> extract(const index::Snapshot& snapshot, std::span<const index::RowId> rows,
                         const std::atomic<bool>& cancel = false);

} // namespace reprowire::compose
