#include "core/peers/peer_role.h"

#include "core/peers/scenario_generator.h"

#include <nlohmann/json.hpp>

namespace reprowire::peers {

using Keys = yaml::Item;

bool suits(PeerRole role, const analysis::RecordRef& record)
{
    using analysis::recordAs;
    const auto* topic = recordAs<analysis::TopicRecord>(record);
    const auto* endpoint = recordAs<analysis::EndpointRecord>(record);
    const analysis::MemberRecord* member = analysis::memberOf(record);
    const bool isWriter = endpoint && endpoint->isWriter;
    const bool hasSamples = isWriter || (topic && !topic->name.empty());
    const auto* service = recordAs<analysis::ServiceRecord>(record);
    const bool isOffered = service && service->state != analysis::ServiceRecord::State::NotOffered;
    switch (role) {
    case PeerRole::Subscriber:
        return hasSamples || isOffered || recordAs<analysis::EventgroupRecord>(record) || (member && member->isEvent);
    case PeerRole::Caller: return isOffered || (member && !member->isEvent);
    case PeerRole::Publisher: return hasSamples;
    case PeerRole::StandIn: break;
    }
    return isWriter || service;
}

Result<compose::Scenario> scenarioFor(PeerRole role, const analysis::RecordRef& record, const index::Snapshot& snapshot,
                                      const std::string& interface, const Keys& peerSettings,
                                      const std::atomic<bool>& cancel)
{
    if (!suits(role, record))
        return failure("a peer cannot take this role for the selection");
    ScenarioGenerator generator(role, snapshot, interface, peerSettings, cancel);
    if (const auto* topic = analysis::recordAs<analysis::TopicRecord>(record))
        return topicScenario(std::move(generator), record, topic->firstEndpoint());
    if (const auto* writer = analysis::recordAs<analysis::EndpointRecord>(record))
        return role == PeerRole::StandIn ? participantScenario(std::move(generator), {writer}, false)
                                         : topicScenario(std::move(generator), record, *writer);
    return serviceScenario(std::move(generator), record);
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
