#pragma once

#include "core/analysis/overview.h"
#include "core/compose/scenario.h"

#include <nlohmann/json_fwd.hpp>

#include <atomic>

namespace reprowire::peers {

/// A part that a peer can play toward something in the System view.
enum class Part : u8 { Subscriber, Caller, Publisher, StandIn };

bool suits(Part part, const analysis::Item& item);
/// Steps that play it on that interface, with the ids, QoS, payloads and timing of the capture.
Result<compose::Scenario> scenarioFor(Part part, const analysis::Overview& overview, const analysis::Item& item,
                                      const index::Snapshot& snapshot, const std::string& interface,
                                      const std::atomic<bool>& cancel = false);

/// Values as `dump --json` gives them, in the form that a step takes.
yaml::Item itemOf(const nlohmann::ordered_json& value);

} // namespace reprowire::peers
