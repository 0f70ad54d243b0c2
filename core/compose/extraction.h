#pragma once

#include "core/compose/scenario.h"
#include "core/index/snapshot.h"

#include <atomic>

namespace reprowire::compose {

/// A link with the addresses and ports of a captured flow. For TCP, `fromServer` says that the flow's source is the
/// server.
Link linkAlong(const net::Flow& flow, bool fromServer = false);
/// The same scenario, but sent to 127.0.0.1, with one link for each destination port. A message keeps its source port
/// if its receiver checks that port.
Scenario onLoopback(const Scenario& captured);

/// Makes a scenario from captured rows, with their pauses and addresses. Messages that shared a datagram stay together.
/// `rows` must be in capture order.
Result<Scenario> extract(const index::Snapshot& snapshot, std::span<const index::RowId> rows,
                         const std::atomic<bool>& cancel = false);

} // namespace reprowire::compose
