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
/// The topic, service or action that a DDS topic is a part of.
struct Interface {
    enum class Kind : u8 { None, Topic, Service, Action };

    Kind kind = Kind::None;
    /// "/odom"
    std::string name{};
    /// For a service or an action: "request", "feedback" or "send_goal reply".
    std::string part{};
    /// The client writes this topic, and the server reads it.
    bool isRequest = false;
};
Interface interfaceOf(std::string_view topic);
/// The DDS topics that a name may stand for, if it is written as ROS 2 or as `topicName` shows it.
std::vector<std::string> topicsNamed(std::string_view name);
/// Whether the topic is half of one of the services through which every node offers its parameters,
/// its logger levels and its type descriptions.
bool isParameterService(std::string_view topic);
/// Whether ROS 2 creates the topic by itself: for logs, parameters, the graph, or loading components.
bool isPlumbing(std::string_view topic);
/// Whether the node belongs to the `ros2` command, to launch or to tf2.
bool isToolNode(std::string_view name);

/// Gives "std_msgs/msg/String" for "std_msgs::msg::dds_::String_". Empty if it is not a ROS 2 type.
std::string typeName(std::string_view type);
/// The reverse of `typeName`. Any other name is returned unchanged, but without a version suffix such as " #2".
std::string announcedName(std::string type);
/// Reads the nodes from a sample of the graph topic, including its encapsulation header. Empty if the sample does not
/// fit the graph type.
std::vector<NodeInfo> readNodes(ByteView sample);

} // namespace reprowire::rtps::ros
