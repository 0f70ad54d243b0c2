#pragma once

#include "core/analysis/analysis_result.h"
#include "core/compose/scenario.h"

#include <nlohmann/json_fwd.hpp>

#include <atomic>

namespace reprowire::peers {

/// A part that a peer can play toward something in the System view.
enum class Part : u8 { Subscriber, Caller, Publisher, StandIn };

bool suits(Part part, const analysis::SystemNode& item);
/// Steps that play it on that interface, with the ids, QoS, payloads and timing of the capture.
Result<compose::Scenario> scenarioFor(Part part, const analysis::AnalysisResult& analysisResult,
                                      const analysis::SystemNode& item, const index::Snapshot& snapshot,
                                      const std::string& interface, const std::atomic<bool>& cancel = false);

/// Values as `dump --json` gives them, in the form that a step takes.
yaml::Item itemOf(const nlohmann::ordered_json& value);

} // namespace reprowire::peers
