#include "core/peers/parts.h"

#include "core/peers/part_writer.h"

#include <nlohmann/json.hpp>

namespace reprowire::peers {

using analysis::SystemNode;
using Keys = yaml::Item;

bool suits(Part part, const SystemNode& item)
{
    using enum SystemNode::Kind;
    const bool ofTopic = (item.kind == Topic || item.kind == Writer) && !item.bindable.empty();
    switch (part) {
    case Part::Subscriber: return ofTopic || item.kind == Eventgroup || item.kind == Event;
    case Part::Caller: return item.kind == Method;
    case Part::Publisher: return ofTopic;
    case Part::StandIn: break;
    }
    return item.kind == Writer || item.kind == Service;
}

Result<compose::Scenario> scenarioFor(Part part, const analysis::AnalysisResult& analysisResult, const SystemNode& item,
                                      const index::Snapshot& snapshot, const std::string& interface,
                                      const std::atomic<bool>& cancel)
{
    PartWriter writer(part, analysisResult, item, snapshot, interface, cancel);
    return item.kind == SystemNode::Kind::Topic || item.kind == SystemNode::Kind::Writer
               ? stepsForTopic(std::move(writer))
               : stepsForService(std::move(writer));
}

yaml::Item itemOf(const nlohmann::ordered_json& value)
{
    if (!value.is_structured())
        return value.is_null() ? Keys()
                               : Keys::of(value.is_string() ? printable(value.get<std::string>()) : value.dump());
    Keys item{value.is_array() ? Keys::Kind::List : Keys::Kind::Map};
    for (const auto& [key, member] : value.items()) {
        if (value.is_array())
            item.push(itemOf(member));
        else if (!member.is_null())
            item.add(key, itemOf(member));
    }
    return item;
}

} // namespace reprowire::peers
