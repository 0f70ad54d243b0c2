#pragma once

#include "core/analysis/analysis_result.h"

namespace reprowire::analysis::dds {

/// The topics of ROS 2 come first, then its services, its actions and its parameter services, and then all others.
std::vector<const TopicRecord*> inShownOrder(const std::deque<TopicRecord>& topics);

/// Shapes the System view as the tools of ROS 2 do: nodes with what they use, and topics, services and actions by
/// namespace.
class RosTreeBuilder {
public:
    explicit RosTreeBuilder(AnalysisResult& result);

    /// Adds a line for each node of the participant. `line` is the one that the participant would have otherwise.
    void addNodes(const ParticipantRecord& participant, SystemNodeId group, const SystemNode& line);
    /// Adds the lines above a topic, and returns the lowest. A topic that is not of ROS 2 stands directly in its
    /// domain.
    SystemNodeId parentFor(const TopicRecord& topic, SystemNodeId domain);
    /// Call this after all topics are added. It lists them under their nodes.
    void finish();

private:
    /// Adds the namespaces that the name shares with others of its group.
    SystemNodeId namespaceFor(const TopicRecord& topic, SystemNodeId group);
    void listUnderNode(const TopicRecord& topic, const EndpointRecord& endpoint);
    void describeInterfaces();

    AnalysisResult& m_result;
    /// The sorted names in each group of each domain.
    std::map<std::pair<std::optional<u32>, std::string_view>, std::set<std::string>> m_names;
    /// The GUIDs of each node that shares its participant with others, by the node's key.
    std::map<std::string, std::array<std::vector<std::string>, 2>> m_endpointsOfNodes;
};

} // namespace reprowire::analysis::dds
