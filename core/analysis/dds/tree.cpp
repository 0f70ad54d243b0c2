#include "core/analysis/analysis_result.h"
#include "core/analysis/dds/ros_tree.h"
#include "core/analysis/property.h"
#include "core/filter/filter.h"
#include "core/util/text.h"

#include <set>

namespace reprowire::analysis::dds {
namespace {

using NodeKind = SystemNode::Kind;

std::string participantRemark(const ParticipantRecord& participant)
{
    switch (participant.end) {
    case ParticipantRecord::End::Goodbye: return translated("left");
    case ParticipantRecord::End::LeaseExpired: return translated("lease expired");
    case ParticipantRecord::End::Alive: break;
    }
    return {};
}

std::string writerRemark(const EndpointRecord& writer)
{
    if (writer.stream)
        return remarkFor(*writer.stream);
    // The writer may well send samples, to readers that the capture does not see.
    return writer.isFoundByDiscover ? translated("found by Discover") : translated("no samples");
}

std::string topicRemark(const TopicRecord& topic)
{
    if (topic.hasOnlyMismatches)
        return translated("no match");
    if (topic.writers.empty())
        return translated("no writer");
    if (topic.readers.empty() && !topic.name.empty())
        return translated("no reader");
    const auto hasPair = [](const EndpointRecord* writer) { return !writer->pairs.empty(); };
    const auto isFound = [](const EndpointRecord* endpoint) { return endpoint->isOnlyInDiscover; };
    if (!topic.name.empty() && std::ranges::none_of(topic.writers, hasPair) &&
        std::ranges::none_of(topic.writers, isFound) && std::ranges::none_of(topic.readers, isFound))
        return translated("writers and readers at different times");
    return topic.writers.size() == 1 ? writerRemark(*topic.writers.front()) : "";
}

std::string instancesRemark(const EndpointRecord& writer)
{
    const std::string count = grouped(writer.instanceCount);
    if (writer.instanceLimitReached)
        return phrase("at least {}, the first {} listed", count, writer.instances.size());
    return writer.instanceCount > writer.instances.size()
               ? phrase("{}, the first {} listed", count, writer.instances.size())
               : count;
}

class DdsTreeBuilder {
public:
    explicit DdsTreeBuilder(AnalysisResult& result) : m_result(result), m_names(result.names()), m_ros(result)
    {
        for (const ParticipantRecord& participant : result.records->participants)
            m_domains.insert(participant.domain);
    }

    void addParticipant(const ParticipantRecord& participant)
    {
        const SystemNodeId domain = domainNode(participant.domain);
        const bool isRos = !participant.rosNodes.empty();
        const SystemNodeId group = addNode(m_result, domain,
                                           {.key = node(domain).key + (isRos ? "/nodes" : "/participants"),
                                            .title = isRos ? translated("Nodes") : translated("Participants"),
                                            .filter = node(domain).filter});
        SystemNode line{.kind = NodeKind::Participant,
                        .record = &participant,
                        .title = m_names.participant(participant),
                        .remark = participantRemark(participant),
                        .filter = "rtps.guidPrefix == " + participant.prefix.text(),
                        .lanes = {participant.lane},
                        .nameable = participant.addresses.empty() ? "" : participant.addresses.front().text()};
        if (isRos)
            m_ros.addNodes(participant, group, line);
        else
            addNode(m_result, group, std::move(line));
    }

    void finish() { m_ros.finish(); }

    void addTopic(const TopicRecord& topic)
    {
        const bool named = !topic.name.empty();
        const SystemNodeId topicNode =
            addNode(m_result, m_ros.parentFor(topic, domainNode(topic.domain)),
                    {.kind = NodeKind::Topic,
                     .record = &topic,
                     .title = named ? DisplayNames::topic(topic.firstEndpoint()) : translated("Not announced"),
                     .remark = topicRemark(topic),
                     .filter = named ? "topic == " + filter::stringLiteral(topic.name) : "rtps.writer and not topic"});
        m_conflictsShown = 0;
        for (const EndpointRecord* writer : topic.writers)
            addWriter(topic, *writer, topicNode);
        constexpr std::size_t mostLanes = 32;
        std::vector<LaneId> lanes = m_result.lanesOf(node(topicNode));
        lanes.resize(std::min(lanes.size(), mostLanes));
        for (const EndpointRecord* reader : topic.readers)
            node(addEndpoint(*reader, topicNode)).lanes = lanes;
    }

private:
    SystemNode& node(SystemNodeId id) { return m_result.nodes[id]; }

    SystemNodeId domainNode(std::optional<u32> domain)
    {
        return addNode(
            m_result, AnalysisResult::root,
            {.kind = NodeKind::Domain,
             .key = domainKey(domain),
             .title = domain ? phrase("DDS domain {}", *domain) : translated("DDS, domain not announced"),
             .filter = domain && m_domains.size() > 1 ? fmt::format("rtps.domain_id == {}", *domain) : "rtps"});
    }

    SystemNodeId addEndpoint(const EndpointRecord& endpoint, SystemNodeId topicNode)
    {
        const std::string owner = m_names.owner(endpoint);
        std::string title = endpoint.isWriter ? phrase("Writer in {}", owner) : phrase("Reader in {}", owner);
        if (!endpoint.announcement)
            title = phrase("Writer 0x{:08x} in {}", endpoint.guid.entity, owner);
        return addNode(m_result, topicNode,
                       {.kind = endpoint.isWriter ? NodeKind::Writer : NodeKind::Reader,
                        .record = &endpoint,
                        .title = std::move(title),
                        .remark = endpoint.isWriter ? writerRemark(endpoint) : "",
                        .filter = fmt::format("rtps.{0} == {1} or rtps.param.endpoint_guid == {1}",
                                              endpoint.isWriter ? "writer" : "reader", endpoint.guid.text()),
                        .lanes = endpoint.lanes});
    }

    void addWriter(const TopicRecord& topic, const EndpointRecord& writer, SystemNodeId topicNode)
    {
        // A wide topic has too many pairs to list, so only its first conflicts and its unannounced pairs get a node.
        constexpr std::size_t mostPairs = 400;
        const bool isWide = topic.writers.size() * topic.readers.size() > mostPairs;
        const SystemNodeId writerNode = addEndpoint(writer, topicNode);
        for (const PairRecord* pair : writer.pairs) {
            if (!isWide || !pair->isAnnounced() || (!pair->conflicts.empty() && m_conflictsShown < mostPairs)) {
                addPair(*pair, writerNode);
                m_conflictsShown += pair->conflicts.empty() ? 0U : 1U;
            }
        }
        std::vector<LaneId>& ownerLanes = node(m_result.nodesByKey.at(keyOf(writer.participant))).lanes;
        ownerLanes.insert(ownerLanes.end(), writer.lanes.begin(), writer.lanes.end());
        if (!writer.instances.empty())
            addInstances(writer, writerNode);
    }

    void addPair(const PairRecord& pair, SystemNodeId writerNode)
    {
        addNode(
            m_result, writerNode,
            {.kind = NodeKind::Pair,
             .record = &pair,
             .title = phrase("To {}", m_names.owner(*pair.reader)),
             .remark = pair.isMatched() ? translated("matched") : phrase("no match: {}", joined(pair.reasons(), ", ")),
             .filter = fmt::format("(rtps.writer == {0} and (rtps.reader == {1} or not rtps.reader)) or "
                                   "rtps.param.endpoint_guid in {{{0}, {1}}}",
                                   pair.writer->guid.text(), pair.reader->guid.text()),
             .lanes = pair.writer->lanes});
    }

    void addInstances(const EndpointRecord& writer, SystemNodeId writerNode)
    {
        const std::string writerKey = keyOf(&writer);
        const std::string anyInstance = fmt::format("rtps.writer == {} and dds.instance", writer.guid.text());
        const SystemNodeId group = addNode(m_result, writerNode,
                                           {.key = writerKey + "/instances",
                                            .title = translated("Instances"),
                                            .remark = instancesRemark(writer),
                                            .filter = anyInstance});
        for (const InstanceRecord& instance : writer.instances) {
            addNode(
                m_result, group,
                {.kind = NodeKind::Instance,
                 .record = &instance,
                 .key = writerKey + ' ' + keyOf(&instance),
                 .title = DisplayNames::instance(instance),
                 .remark = fmt::format("{}, {}", counted(instance.samples, "sample"), translated(stateName(instance))),
                 .filter = fmt::format("{} in {{{}{}}}", anyInstance, instance.hash.text(),
                                       instance.otherHash ? ", " + instance.otherHash->text() : "")});
        }
    }

    AnalysisResult& m_result;
    const DisplayNames m_names;
    RosTreeBuilder m_ros;
    std::set<std::optional<u32>> m_domains;
    /// The pairs with a conflict that have a node in the present topic.
    std::size_t m_conflictsShown = 0;
};

} // namespace

void addNodes(AnalysisResult& result)
{
    DdsTreeBuilder builder(result);
    for (const ParticipantRecord& participant : result.records->participants)
        builder.addParticipant(participant);
    for (const TopicRecord* topic : inShownOrder(result.records->topics))
        builder.addTopic(*topic);
    builder.finish();
}

} // namespace reprowire::analysis::dds
