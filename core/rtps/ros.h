#pragma once

#include "core/rtps/guid.h"

namespace reprowire::rtps::ros {

/// The topic on which each participant lists its nodes.
constexpr std::string_view graphTopic = "ros_discovery_info";
constexpr std::string_view graphType = "rmw_dds_common::msg::ParticipantEntitiesInfo";

struct Node {
    /// With its namespace: "/robot/camera".
    std::string name;
    std::vector<Guid> endpoints;
};

/// "/chatter" for "rt/chatter", and "/add (request)" for "rq/addRequest". Empty if it is no ROS 2 topic.
std::string topicName(std::string_view topic);
/// "std_msgs/msg/String" for "std_msgs::msg::dds_::String_". Empty if it is no ROS 2 type.
std::string typeName(std::string_view type);
/// The reverse. Any other name stays as it is.
std::string announcedName(std::string type);
/// Reads a sample of the graph topic, with its encapsulation header. Empty if it is not one.
std::vector<Node> readNodes(ByteView sample);

} // namespace reprowire::rtps::ros
