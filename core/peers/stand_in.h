#pragma once

#include "core/analysis/analysis_result.h"
#include "core/compose/scenario.h"

#include <atomic>

namespace reprowire::peers {

/// Peers that take over ECUs, hosts, services, participants or writers of a capture.
class StandIn {
public:
    using Nodes = std::vector<const analysis::SystemNode*>;

    static bool suits(const Nodes& nodes);
    /// The nodes that a user means by an address, by a service's id or name, or by the name of a host or a ROS 2 node.
    static Result<Nodes> nodesNamed(const analysis::AnalysisResult& result, const std::string& name);
    static Result<StandIn> of(const Nodes& nodes, const analysis::AnalysisResult& result,
                              const index::Snapshot& snapshot, const std::atomic<bool>& cancel = false);

    /// On "lo" the peers leave out the captured addresses, and each gets a loopback address.
    compose::Scenario scenarioOn(const std::string& interface) const;

    /// One line for each captured host that the peers become on a real interface.
    std::vector<std::string> hosts;
    /// Sentences about what the capture does not show of these hosts.
    std::vector<std::string> notesOnHosts;
    /// Sentences about what the peers do not take over.
    std::vector<std::string> omissions;

private:
    class Builder;

    compose::Scenario m_scenario;
};

} // namespace reprowire::peers
