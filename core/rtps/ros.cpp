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
