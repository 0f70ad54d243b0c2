#include "core/analysis/dds/ros_tree.h"

#include "core/rtps/ros.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {

namespace {

using rtps::ros::Interface;

constexpr std::array rosGroups{translatable("Topics"), translatable("Services"), translatable("Actions"),
                               translatable("Parameter services")};
constexpr std::size_t parameterGroup = 3;

/// An index into `rosGroups`, or its size for a topic that is not of ROS 2.
std::size_t rosGroupOf(const std::string& topic)
{
    if (topic == rtps::ros::graphTopic)
        return 0;
    const Interface::Kind kind = rtps::ros::interfaceOf(topic).kind;
    if (kind == Interface::Kind::None)
        return rosGroups.size();
    return rtps::ros::isParameterService(topic) ? parameterGroup : static_cast<std::size_t>(kind) - 1;
}

/// The group under a node, for an endpoint that writes the data or the replies, or for one that reads them.
const char* roleGroupOf(std::size_t group, bool provides)
{
    constexpr std::array<std::array<const char*, 2>, 4> names{
        {{translatable("Subscribes"), translatable("Publishes")},
         {translatable("Calls"), translatable("Serves")},
         {translatable("Calls"), translatable("Serves")},
         {translatable("Calls"), translatable("Parameter services")}}};
    return names.at(group).at(provides ? 1 : 0);
}

} // namespace

std::vector<const TopicRecord*> inShownOrder(const std::deque<TopicRecord>& topics)
{
    std::vector<std::tuple<std::optional<u32>, std::size_t, std::string, std::string_view, const TopicRecord*>> keyed;
    for (const TopicRecord& topic : topics) {
        const std::string name = rtps::ros::interfaceOf(topic.name).name;
        keyed.emplace_back(topic.domain, rosGroupOf(topic.name), name.empty() ? topic.name : name, topic.name, &topic);
    }
    std::sort(keyed.begin(), keyed.end());
    std::vector<const TopicRecord*> sorted;
    for (const auto& entry : keyed)
        sorted.push_back(std::get<const TopicRecord*>(entry));
    return sorted;
}

RosTreeBuilder::RosTreeBuilder(AnalysisResult& result) : m_result(result)
{
    for (const TopicRecord& topic : result.records->topics) {
        if (const std::size_t group = rosGroupOf(topic.name); group < rosGroups.size())
            m_names[{topic.domain, rosGroups.at(group)}].insert(rtps::ros::interfaceOf(topic.name).name);
    }
}

void RosTreeBuilder::addNodes(const ParticipantRecord& participant, SystemNodeId group, const SystemNode& line)
{
    for (const std::string& name : participant.rosNodes) {
        SystemNode node = line;
        node.key = rosNodeKey(participant, name);
        node.title = printable(name) + (participant.ordinal > 1 ? fmt::format(" #{}", participant.ordinal) : "");
        const std::string host =
            participant.addresses.empty() ? "" : m_result.names().host(participant.addresses.front());
        node.remark = host + (host.empty() || line.remark.empty() ? "" : ", ") + line.remark;
        addNode(m_result, group, std::move(node));
    }
}

SystemNodeId RosTreeBuilder::namespaceFor(const TopicRecord& topic, SystemNodeId group)
{
    constexpr std::size_t longestFlatList = 12;
    const std::set<std::string>& names = m_names.at({topic.domain, rosGroups.at(rosGroupOf(topic.name))});
    const std::string name = rtps::ros::interfaceOf(topic.name).name;
    const std::string groupKey = m_result.nodes[group].key;
    // The first and the last name that start with a prefix stand for all of them, since the names are sorted.
    const auto rangeOf = [&](std::size_t slash) {
        const std::string prefix = name.substr(0, slash);
        return std::pair(names.lower_bound(prefix + '/'),
                         std::prev(names.lower_bound(prefix + static_cast<char>('/' + 1))));
    };
    SystemNodeId parent = group;
    for (std::size_t slash = name.find('/', 1); slash != std::string::npos && names.size() > longestFlatList;) {
        const std::size_t next = name.find('/', slash + 1);
        const auto range = rangeOf(slash);
        if (range.first == range.second)
            break;
        if (next == std::string::npos || rangeOf(next) != range)
            parent = addNode(m_result, parent,
                             {.kind = SystemNode::Kind::Namespace,
                              .key = groupKey + name.substr(0, slash),
                              .title = printable(name.substr(0, slash))});
        slash = next;
    }
    return parent;
}

SystemNodeId RosTreeBuilder::parentFor(const TopicRecord& topic, SystemNodeId domain)
{
    const std::size_t group = rosGroupOf(topic.name);
    if (group == rosGroups.size())
        return domain;
    const SystemNodeId parent =
        namespaceFor(topic, addGroup(m_result, domain, rosGroups.at(group), group == parameterGroup));
    if (group == 0)
        return parent;
    return addNode(m_result, parent,
                   {.kind = SystemNode::Kind::Interface,
                    .key = interfaceKey(topic),
                    .title = printable(rtps::ros::interfaceOf(topic.name).name)});
}

void RosTreeBuilder::listUnderNode(const TopicRecord& topic, const EndpointRecord& endpoint)
{
    const std::string key = rosNodeKey(*endpoint.participant, endpoint.rosNode);
    const auto node = m_result.nodesByKey.find(key);
    if (node == m_result.nodesByKey.end())
        return;
    if (key != keyOf(endpoint.participant))
        m_endpointsOfNodes[key].at(endpoint.isWriter ? 1 : 0).push_back(endpoint.guid.text());
    const std::size_t group = rosGroupOf(topic.name);
    const Interface ros = rtps::ros::interfaceOf(topic.name);
    const bool provides = endpoint.isWriter != ros.isRequest;
    addRepeat(m_result,
              addGroup(m_result, node->second, roleGroupOf(group, provides), group == parameterGroup && provides),
              group == 0 ? keyOf(&endpoint) : interfaceKey(topic), printable(ros.name));
}

void RosTreeBuilder::describeInterfaces()
{
    struct Use {
        bool hasServer = false;
        bool hasClient = false;
        u64 calls = 0;
    };
    std::map<std::string, Use> uses;
    for (const TopicRecord& topic : m_result.records->topics) {
        const Interface ros = rtps::ros::interfaceOf(topic.name);
        if (ros.kind != Interface::Kind::Service && ros.kind != Interface::Kind::Action)
            continue;
        Use& use = uses[interfaceKey(topic)];
        use.hasServer = use.hasServer || !(ros.isRequest ? topic.readers : topic.writers).empty();
        use.hasClient = use.hasClient || !(ros.isRequest ? topic.writers : topic.readers).empty();
        const bool startsCall = ros.part == "request" || ros.part == "send_goal request";
        for (const EndpointRecord* writer : topic.writers)
            use.calls += startsCall && writer->stream ? writer->stream->figures.count : 0;
    }
    for (const auto& [key, use] : uses) {
        std::string& remark = m_result.nodes[m_result.nodesByKey.at(key)].remark;
        if (!use.hasServer)
            remark = translated("no server");
        else
            remark = use.hasClient ? counted(use.calls, "call") : translated("no client");
    }
}

void RosTreeBuilder::finish()
{
    describeInterfaces();
    for (const TopicRecord* topic :
         m_names.empty() ? std::vector<const TopicRecord*>() : inShownOrder(m_result.records->topics)) {
        if (rtps::ros::interfaceOf(topic->name).kind == Interface::Kind::None)
            continue;
        for (const auto* endpoints : {&topic->writers, &topic->readers}) {
            for (const EndpointRecord* endpoint : *endpoints) {
                if (!endpoint->participant->rosNodes.empty())
                    listUnderNode(*topic, *endpoint);
            }
        }
    }
    for (const auto& [key, guids] : m_endpointsOfNodes) {
        std::vector<std::string> tests;
        for (const auto& [field, list] : {std::pair("rtps.reader", &guids[0]), {"rtps.writer", &guids[1]}}) {
            if (!list->empty())
                tests.push_back(fmt::format("{} in {{{}}}", field, joined(*list, ", ")));
        }
        m_result.nodes[m_result.nodesByKey.at(key)].filter = joined(tests, " or ");
    }
}

} // namespace reprowire::analysis::dds
