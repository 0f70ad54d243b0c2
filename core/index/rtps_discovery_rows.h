#pragma once

#include "core/index/protocol.h"

/// Finds the rows of DDS discovery that other rows depend on.
namespace reprowire::index {

/// Visits the announcements of the participants in `rows` and of all endpoints of their topics, and the TypeLookup
/// replies.
void findRtpsDiscovery(RowReader& reader, std::span<const RowId> rows, CancelToken& token,
                       const DiscoveryVisitor& visit);

/// The rows before `first` that give names, QoS and types: the latest announcement of each participant and endpoint
/// that still exists at the end of the capture.
std::vector<RowId> lastingRtpsDiscovery(RowReader& reader, RowId first, CancelToken& token);

} // namespace reprowire::index
