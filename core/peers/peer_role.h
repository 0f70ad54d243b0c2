#pragma once

#include "core/analysis/records.h"
#include "core/compose/scenario.h"
#include "core/index/snapshot.h"

#include <nlohmann/json_fwd.hpp>

#include <atomic>

namespace reprowire::peers {

/// A role that a simulated peer can take toward a topic, writer, service, eventgroup, method or event.
enum class PeerRole : u8 { Subscriber, Caller, Publisher, StandIn };

bool suits(PeerRole role, const analysis::RecordRef& record);
/// Generates the steps for the role, with the ids, QoS, payloads and timing of the capture. The peer gets those of
/// `peerSettings` that it has, such as an address or a VLAN. To stand in for more than one record, see `StandIn`.
Result<compose::Scenario> scenarioFor(PeerRole role, const analysis::RecordRef& record, const index::Snapshot& snapshot,
                                      const std::string& interface, const yaml::Item& peerSettings = {},
                                      const std::atomic<bool>& cancel = false);

/// Converts a value of `dump --json` to the form that a step takes.
yaml::Item itemOf(const nlohmann::ordered_json& value);

} // namespace reprowire::peers
