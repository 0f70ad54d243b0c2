#pragma once

#include "core/rtps/guid.h"

namespace reprowire::rtps::ros {

/// The topic on which each participant lists its nodes.
constexpr std::string_view graphTopic = "ros_discovery_info";
constexpr std::string_view graphType = "rmw_dds_common::msg::ParticipantEntitiesInfo";

struct NodeInfo {
    /// The name includes the namespace, as in "/robot/camera".
    std::string name;
    std::vector<Guid> endpoints;
};

/// Gives "/chatter" for "rt/chatter", and "/add (request)" for "rq/addRequest". Empty if it is not a ROS 2 topic.
std::string topicName(std::string_view topic);
/// These give "add" for "rq/addRequest" and for "rr/addReply". They are empty for any other topic.
std::string_view serviceOfRequests(std::string_view topic);
std::string_view serviceOfReplies(std::string_view topic);
/// Gives "std_msgs/msg/String" for "std_msgs::msg::dds_::String_". Empty if it is not a ROS 2 type.
std::string typeName(std::string_view type);
/// The reverse of `typeName`. Any other name is returned unchanged, but without a version suffix such as " #2".
std::string announcedName(std::string type);
/// Reads the nodes from a sample of the graph topic, including its encapsulation header. Empty if the sample does not
/// fit the graph type.
std::vector<NodeInfo> readNodes(ByteView sample);

} // namespace reprowire::rtps::ros
