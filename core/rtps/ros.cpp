#include "core/rtps/ros.h"

#include <boost/algorithm/string/replace.hpp>
#include <optional>

namespace reprowire::rtps::ros {
namespace {

std::optional<std::vector<Node>> readNodes(ByteView rest, ByteOrder order, std::size_t gidSize)
{
    bool fits = true;
    const auto take = [&](std::size_t size) {
        fits = fits && size <= rest.size();
        return std::exchange(rest, clip(rest, size + paddingFor(size, 4))).first(fits ? size : 0);
    };
    const auto count = [&] { return load<u32>(toArray<4>(take(4)).data(), order); };
    const auto text = [&] { return std::string(beforeNul(asText(take(count())))); };

    take(gidSize);
    std::vector<Node> nodes;
    for (u32 left = count(); fits && left > 0; --left) {
        Node& node = nodes.emplace_back(Node{text(), {}});
        node.name += (node.name.ends_with('/') ? "" : "/") + text();
        for (int list = 0; list < 2; ++list) {
            for (u32 gids = count(); fits && gids > 0; --gids)
                node.endpoints.push_back(Guid::from(clip(take(gidSize), 0, 16)));
        }
    }
    return fits && rest.empty() ? std::optional(std::move(nodes)) : std::nullopt;
}

} // namespace

std::string topicName(std::string_view topic)
{
    struct Decoration {
        std::string_view prefix;
        std::string_view suffix;
        std::string_view remark;
    };
    for (const auto& [prefix, suffix, remark] :
         {Decoration{"rt/", "", ""}, {"rq/", "Request", " (request)"}, {"rr/", "Reply", " (reply)"}}) {
        if (topic.size() > prefix.size() + suffix.size() && topic.starts_with(prefix) && topic.ends_with(suffix))
            return std::string(topic.substr(2, topic.size() - 2 - suffix.size())).append(remark);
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

std::vector<Node> readNodes(ByteView sample)
{
    if (sample.size() < 4)
        return {};
    // A Gid has 24 bytes up to Humble, and 16 since.
    for (const std::size_t gidSize : {24U, 16U}) {
        if (auto nodes = readNodes(sample.subspan(4), sample[1] % 2 ? ByteOrder::Little : ByteOrder::Big, gidSize))
            return std::move(*nodes);
    }
    return {};
}

} // namespace reprowire::rtps::ros
