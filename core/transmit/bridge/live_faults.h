#pragma once

#include "core/index/message_parts.h"
#include "core/transmit/bridge/bridge_status.h"

namespace reprowire::transmit {

/// These functions make the steps for faults that the user adds while a bridge runs.

/// Some messages that a fault can select. The filter avoids ids that change when the nodes start again.
struct FaultTarget {
    std::string title;
    std::string match;
    /// The interface on which these messages arrive; empty for both.
    std::string from{};
    bool isOverTcp = false;
};

/// The most specific target is first. There is none if the row has not passed a bridge.
std::vector<FaultTarget> faultTargetsOf(index::RowReader& reader, index::RowId row, const BridgeStatus& bridge);
/// `example` is a row of the stream, if one is known.
std::vector<FaultTarget> faultTargetsOf(index::RowReader& reader, const index::StreamKey& stream,
                                        std::optional<index::RowId> example, const BridgeStatus& bridge);

struct ChangeableField {
    std::string name;
    /// Its value in the row, as `set` takes it.
    std::string text;
};
/// The fields of a row that `set` can change: first the payload's values, then the message, and then the headers.
std::vector<ChangeableField> changeableFieldsOf(index::RowReader& reader, index::RowId row);

/// A scenario that bridges two interfaces until it is stopped.
compose::Scenario bridgeScenario(const std::string& first, const std::string& other);
/// A `fault` or a `cut` step for the bridge of `running`. It fails if the step has a mistake.
Result<std::shared_ptr<const compose::Step>> liveFaultStep(const compose::Scenario& running, const BridgeStatus& bridge,
                                                           std::string_view action, yaml::Item settings);
/// A scenario with the bridge of `running` and the faults that are switched on. It ends by itself, as CI needs.
compose::Scenario scenarioWithFaults(const compose::Scenario& running, const BridgeStatus& bridge);

} // namespace reprowire::transmit
