#include "core/rtps/ros.h"

#include "core/rtps/sample_decoder.h"
#include "core/wire/value_json.h"
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

namespace reprowire::rtps::ros {

namespace {

std::string_view between(std::string_view topic, std::string_view prefix, std::string_view suffix)
{
    if (topic.size() <= prefix.size() + suffix.size() || !topic.starts_with(prefix) || !topic.ends_with(suffix))
        return {};
    return topic.substr(prefix.size(), topic.size() - prefix.size() - suffix.size());
}

} // namespace

std::string_view serviceOfRequests(std::string_view topic)
{
    return between(topic, "rq/", "Request");
}

std::string_view serviceOfReplies(std::string_view topic)
{
    return between(topic, "rr/", "Reply");
}

std::string topicName(std::string_view topic)
{
    for (const auto& [name, remark] : {std::pair(between(topic, "rt/", ""), ""),
                                       {serviceOfRequests(topic), " (request)"},
                                       {serviceOfReplies(topic), " (reply)"}}) {
        if (!name.empty())
            return fmt::format("/{}{}", name, remark);
    }
    return {};
}

Interface interfaceOf(std::string_view topic)
{
    constexpr std::string_view actionInfix = "/_action/";
    Interface found{Interface::Kind::Topic, fmt::format("/{}", between(topic, "rt/", ""))};
    if (const std::string_view service = serviceOfRequests(topic); !service.empty())
        found = {Interface::Kind::Service, fmt::format("/{}", service), "request", true};
    if (const std::string_view service = serviceOfReplies(topic); !service.empty())
        found = {Interface::Kind::Service, fmt::format("/{}", service), "reply"};
    if (found.name == "/")
        return {};
    if (const std::size_t infix = found.name.rfind(actionInfix); infix != std::string::npos && infix > 0) {
        found.kind = Interface::Kind::Action;
        found.part = found.name.substr(infix + actionInfix.size()) + (found.part.empty() ? "" : " ") + found.part;
        found.name.resize(infix);
    }
    return found;
}

std::vector<std::string> topicsNamed(std::string_view name)
{
    if (!name.starts_with('/'))
        return {};
    if (const std::string_view service = between(name, "/", " (request)"); !service.empty())
        return {fmt::format("rq/{}Request", service)};
    if (const std::string_view service = between(name, "/", " (reply)"); !service.empty())
        return {fmt::format("rr/{}Reply", service)};
    std::vector<std::string> topics;
    for (const char* part : {"", "/_action/feedback", "/_action/status"})
        topics.push_back(fmt::format("rt{}{}", name, part));
    for (const char* part : {"", "/_action/send_goal", "/_action/cancel_goal", "/_action/get_result"})
        topics.insert(topics.end(), {fmt::format("rq{}{}Request", name, part), fmt::format("rr{}{}Reply", name, part)});
    return topics;
}

bool isParameterService(std::string_view topic)
{
    constexpr std::array endings{"/describe_parameters",  "/get_parameter_types",       "/get_parameters",
                                 "/list_parameters",      "/set_parameters_atomically", "/set_parameters",
                                 "/get_type_description", "/get_logger_levels",         "/set_logger_levels"};
    const Interface found = interfaceOf(topic);
    return found.kind == Interface::Kind::Service &&
           std::ranges::any_of(endings, [&](const char* ending) { return found.name.ends_with(ending); });
}

bool isPlumbing(std::string_view topic)
{
    return topic == graphTopic || topic == "rt/rosout" || topic == "rt/parameter_events" || isParameterService(topic) ||
           interfaceOf(topic).name.find("/_container/") != std::string::npos;
}

bool isToolNode(std::string_view name)
{
    const std::string_view last = name.substr(name.rfind('/') + 1);
    return last.starts_with("_ros2cli_daemon") || last.starts_with("launch_ros_") ||
           last.starts_with("transform_listener_impl_");
}

std::string typeName(std::string_view type)
{
    if (type.find("::dds_::") == std::string_view::npos || !type.ends_with('_'))
        return {};
    std::string name(type.substr(0, type.size() - 1));
    boost::replace_first(name, "::dds_::", "/");
    boost::replace_all(name, "::", "/");
    return name;
}

std::string announcedName(std::string type)
{
    if (type.find('/') == std::string::npos)
        return type.substr(0, type.find(" #"));
    boost::replace_last(type, "/", std::count(type.begin(), type.end(), '/') == 1 ? "::msg::dds_::" : "::dds_::");
    boost::replace_all(type, "/", "::");
    return type + '_';
}

std::vector<NodeInfo> readNodes(ByteView sample)
{
    static const SampleTypes types = findTypes(nullptr, graphType);
    const SampleDecoder decoder = SampleDecoder::choose(types, sample, 0, false);
    if (!decoder || !decoder.fits(sample))
        return {};
    // The JSON is null if the sample has too many fields for a tree. The loop then finds no nodes.
    nlohmann::ordered_json graph = jsonOf(decoder.tree(sample));
    std::vector<NodeInfo> nodes;
    for (const auto& nodeInfo : graph["node_entities_info_seq"]) {
        NodeInfo& node = nodes.emplace_back(NodeInfo{nodeInfo["node_namespace"], {}});
        node.name += (node.name.ends_with('/') ? "" : "/") + nodeInfo["node_name"].get<std::string>();
        for (const char* list : {"reader_gid_seq", "writer_gid_seq"}) {
            for (const auto& gid : nodeInfo[list])
                node.endpoints.push_back(Guid::from(clip(gid["data"].get<Bytes>(), 0, 16)));
        }
    }
    return nodes;
}

} // namespace reprowire::rtps::ros
