#include "core/analysis/dds/contents.h"
#include "core/analysis/dds/delivery.h"
#include "core/analysis/dds/near_miss.h"
#include "core/analysis/rules.h"
#include "core/filter/filter.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {
namespace {

using Endpoints = std::vector<const Endpoint*>;

struct Topic {
    Endpoints writers;
    Endpoints readers;
};

/// A pair that breaks a rule.
struct Mismatch {
    const Endpoint* writer;
    const Endpoint* reader;
    std::vector<QosConflict> conflicts;
};

/// The QoS table of an item, which outlives the system.
std::function<std::vector<QosRow>()> qosOf(const Endpoint* writer, const Endpoint* reader,
                                           std::vector<QosConflict> conflicts = {})
{
    const auto keep = [](const Endpoint* endpoint) {
        return endpoint && endpoint->said
                   ? std::pair(endpoint->said, std::optional(endpointQosOf(*endpoint)))
                   : std::pair(std::shared_ptr<const rtps::Announcement>(), std::optional<EndpointQos>());
    };
    if (!keep(writer).first && !keep(reader).first)
        return {};
    return [offered = keep(writer), wanted = keep(reader), conflicts = std::move(conflicts)] {
        return compareQos(offered.second ? &*offered.second : nullptr, wanted.second ? &*wanted.second : nullptr,
                          conflicts);
    };
}

bool refuses(const std::vector<QosConflict>& conflicts, bool QosConflict::*end)
{
    return std::any_of(conflicts.begin(), conflicts.end(), [&](const QosConflict& conflict) { return conflict.*end; });
}

class TopicView {
public:
    TopicView(DdsReporter& reporter, const Topic& topic)
        : m_reporter(reporter), m_builder(reporter.builder), m_topic(topic)
    {
    }

    void describe()
    {
        addTopic();
        for (const Endpoint* writer : m_topic.writers)
            addWriter(*writer);
        constexpr std::size_t mostLanes = 32;
        std::vector<LaneId> lanes = m_builder.lanesOf(m_item);
        lanes.resize(std::min(lanes.size(), mostLanes));
        for (const Endpoint* reader : m_topic.readers)
            m_builder.item(addEndpoint(*reader)).lanes = lanes;
        if (m_matched.empty() && !m_mismatches.empty())
            m_builder.item(m_item).remark = "no match";
        reportMismatches();
    }

private:
    void addTopic()
    {
        const Endpoint& any = *(m_topic.writers.empty() ? m_topic.readers : m_topic.writers).front();
        const SystemNodeId domain = m_reporter.domainItem(*any.owner);
        SystemNode item{.kind = SystemNode::Kind::Topic,
                        .key = fmt::format("{} topic {}", m_builder.item(domain).key, any.said ? any.said->topic : ""),
                        .title = any.said ? topicOf(any) : translated("Not announced"),
                        .remark = !any.said                 ? ""
                                  : m_topic.readers.empty() ? "no reader"
                                  : m_topic.writers.empty() ? "no writer"
                                                            : "",
                        .filter = "rtps.writer and not topic"};
        if (any.said) {
            item.filter = "topic == " + filter::stringLiteral(any.said->topic);
            item.bindable = any.said->topic;
            item.properties = {property::text("topic", "Topic", any.said->topic),
                               property::text("type", "Type", any.said->type),
                               property::text("ros_type", "ROS 2 type", rtps::ros::typeName(any.said->type))};
        }
        item.properties.insert(item.properties.end(), {property::count("writers", "Writers", m_topic.writers.size()),
                                                       property::count("readers", "Readers", m_topic.readers.size())});
        m_item = m_builder.add(domain, std::move(item));
    }

    SystemNodeId addEndpoint(const Endpoint& endpoint)
    {
        static const rtps::Announcement nothing;
        const rtps::Announcement& said = endpoint.said ? *endpoint.said : nothing;
        const std::string guid = endpoint.guid.text();
        m_partitions.insert(said.qos.partitions);
        const std::string_view kind = endpoint.isWriter ? "writer" : "reader";
        const std::string entity = endpoint.said ? "" : fmt::format("0x{:08x} ", endpoint.guid.entity);
        return m_builder.add(
            m_item, {.kind = endpoint.isWriter ? SystemNode::Kind::Writer : SystemNode::Kind::Reader,
                     .key = keyOf(endpoint),
                     .title = phrase("{} {}in {}", endpoint.isWriter ? "Writer" : "Reader", entity,
                                     m_reporter.placeOf(endpoint)),
                     .properties = {property::text("kind", {}, kind),
                                    property::text("topic", "Topic", said.topic),
                                    property::text("ros_topic", "ROS 2 name", rtps::ros::topicName(said.topic)),
                                    property::text("type", "Type", said.type),
                                    property::text("ros_type", "ROS 2 type", rtps::ros::typeName(said.type)),
                                    property::text("node", "ROS 2 node", endpoint.node),
                                    {"participant", "Participant", endpoint.guid.prefix.text(),
                                     m_reporter.nameOf(*endpoint.owner)},
                                    {"removed", "Removed", endpoint.removed.has_value(),
                                     endpoint.removed ? m_builder.at(endpoint.removed->time) : ""},
                                    property::text("guid", "GUID", guid)},
                     .filter = fmt::format("rtps.{0} == {1} or rtps.param.endpoint_guid == {1}", kind, guid),
                     .qos = qosOf(endpoint.isWriter ? &endpoint : nullptr, endpoint.isWriter ? nullptr : &endpoint),
                     .bindable = endpoint.isWriter ? guid : ""});
    }

    void addWriter(const Endpoint& writer)
    {
        const SystemNodeId item = addEndpoint(writer);
        DeliveryJudge delivery(m_reporter, writer);
        std::set<const Endpoint*> paired;
        for (const Endpoint* reader : writer.said ? m_topic.readers : Endpoints()) {
            addPair(writer, *reader, item, delivery);
            if (!writer.streams.empty())
                paired.insert(reader);
        }
        // Where an announcement is missing, the traffic still shows who reads.
        for (const auto& stream : writer.streams) {
            for (const auto& [guid, link] : stream->links) {
                const Endpoint* reader = m_reporter.system.endpoint(guid);
                if (reader && link.acknowledges && paired.insert(reader).second)
                    addPair(writer, *reader, item, delivery);
            }
        }
        delivery.finish(item);
        const std::vector<LaneId> lanes = m_builder.item(item).lanes;
        for (const SystemNodeId pair : m_builder.item(item).children)
            m_builder.item(pair).lanes = lanes;
        std::vector<LaneId>& owners = m_builder.item(m_builder.idOf(keyOf(*writer.owner))).lanes;
        owners.insert(owners.end(), lanes.begin(), lanes.end());
        if (const std::vector<SystemNodeId>& pairs = m_builder.item(item).children; m_topic.writers.size() == 1) {
            SystemNode& topic = m_builder.item(m_item);
            topic.remark = topic.remark.empty() ? m_builder.item(item).remark : topic.remark;
            topic.qos = m_builder.item(pairs.size() == 1 ? pairs.front() : item).qos;
        }
        describeContents(m_reporter, writer, item);
    }

    rtps::ObservedMatch observedMatch(const Endpoint& writer, const Endpoint& reader) const
    {
        const Link* link = linkOf(writer, reader);
        const bool reliable = isReliable(*reader.said, false);
        const bool differ = writer.said->typeInformation != reader.said->typeInformation;
        // A best-effort reader never answers, but no writer sends to a reader that it has refused.
        const bool served = !reliable && differ && m_topic.readers.size() == 1 && sendsTo(writer, reader);
        const bool met = differ && reader.owner->contacts.contains(writer.guid.prefix) &&
                         m_reporter.lifeOf(writer).overlap(m_reporter.lifeOf(reader)).length() > second;
        return {(link && link->addressed) || served, link && link->acknowledges, reliable && met};
    }

    void addPair(const Endpoint& writer, const Endpoint& reader, SystemNodeId writerItem, DeliveryJudge& delivery)
    {
        constexpr std::size_t mostPlainPairs = 400;
        const bool announced = writer.said && reader.said;
        const std::vector<QosConflict> conflicts =
            announced ? conflictsOf(endpointQosOf(writer), endpointQosOf(reader), observedMatch(writer, reader))
                      : std::vector<QosConflict>();
        Pair pair{m_item, writer.guid, reader.guid,
                  !refuses(conflicts, &QosConflict::writerRefuses) && !refuses(conflicts, &QosConflict::readerRefuses)};
        for (const QosConflict& conflict : conflicts) {
            if (conflict.breaksStandard || !pair.matched)
                pair.reasons.push_back(idOf(conflict.criterion));
        }
        const bool shown = m_topic.writers.size() * m_topic.readers.size() <= mostPlainPairs || !announced ||
                           (!conflicts.empty() && m_mismatches.size() < mostPlainPairs);
        const Outcome outcome = pair.matched && !writer.streams.empty()
                                    ? delivery.judge(reader, shown ? keyOf(writer, reader) : keyOf(writer))
                                    : Outcome();
        if (pair.matched)
            m_matched.insert({&writer, &reader});
        if (!pair.reasons.empty() && m_reporter.lifeOf(writer).overlap(m_reporter.lifeOf(reader)).length() >= 0)
            m_mismatches.push_back({&writer, &reader, conflicts});
        if (shown) {
            SystemNode item{.kind = SystemNode::Kind::Pair,
                            .key = keyOf(writer, reader),
                            .title = translated("To ") + m_reporter.placeOf(reader),
                            .remark = pair.matched ? "matched" : translated("no match: ") + joined(pair.reasons, ", "),
                            .properties = {{{}, "Writer", {}, m_reporter.placeOf(writer)},
                                           {{}, "Reader", {}, m_reporter.placeOf(reader)}},
                            .filter = fmt::format("(rtps.writer == {0} and (rtps.reader == {1} or not rtps.reader)) or "
                                                  "rtps.param.endpoint_guid in {{{0}, {1}}}",
                                                  writer.guid.text(), reader.guid.text()),
                            .qos = qosOf(&writer, &reader, conflicts)};
            const std::string& difference = m_reporter.typeDifference(writer, reader);
            item.properties.push_back({{}, "Types differ", {}, difference});
            if (pair.matched)
                dds::describe(outcome, item.properties);
            m_builder.add(writerItem, std::move(item));
        }
        pair.lost = outcome.lost.ranges();
        pair.repaired = outcome.repaired.ranges();
        if (announced)
            m_builder.add(std::move(pair));
    }

    Finding findingOf(const Mismatch& mismatch) const
    {
        const auto& [writer, reader, conflicts] = mismatch;
        const bool byWriter = refuses(conflicts, &QosConflict::writerRefuses);
        const bool byReader = refuses(conflicts, &QosConflict::readerRefuses);
        std::vector<std::string> reasons;
        for (const QosConflict& conflict : conflicts)
            reasons.push_back(explain(conflict, endpointQosOf(*writer), endpointQosOf(*reader)));
        Finding finding{&rule::endpointsIncompatible,
                        phrase("{}: {}. The writer in {} and the reader in {} {}.", topicOf(*writer),
                               joined(reasons, "; "), m_reporter.placeOf(*writer), m_reporter.placeOf(*reader),
                               byWriter || byReader ? "do not match" : "should not match"),
                        {},
                        keyOf(*writer, *reader),
                        subjectOf(*writer, reader)};
        finding.evidence.add(m_reporter.lifeOf(*writer).overlap(m_reporter.lifeOf(*reader)),
                             {writer->announced.row, reader->announced.row});
        if (const std::string& difference = m_reporter.typeDifference(*writer, *reader);
            !difference.empty() && conflicts.front().criterion == rtps::MatchCriterion::Type)
            finding.text += phrase(" The first difference: {}.", difference);
        if (byWriter != byReader)
            finding.text += phrase(" Only the {} refuses; the {} reports a match.", byWriter ? "writer" : "reader",
                                   byWriter ? "reader" : "writer");
        if (!byWriter && !byReader) {
            finding.excuse("Both stacks tolerate it; another may not.");
        } else if (conflicts.front().criterion == rtps::MatchCriterion::Partition) {
            if (m_matched.contains(writer) && m_matched.contains(reader))
                finding.excuse("Each has a partner in its own partition.");
            else if (m_partitions.size() > 2 && !m_matched.empty())
                finding.excuse("The topic is spread over several partitions, which looks meant.");
            else if (conflicts.size() == 1)
                finding.severity = Severity::Warning;
        }
        return finding;
    }

    void reportMismatches()
    {
        constexpr std::size_t mostListed = 10;
        std::map<Severity, std::vector<Finding>> bySeverity;
        for (const Mismatch& mismatch :
             std::span(m_mismatches).first(std::min<std::size_t>(m_mismatches.size(), 5000))) {
            Finding finding = findingOf(mismatch);
            std::vector<Finding>& listed = bySeverity[finding.severity];
            if (listed.size() < (finding.severity == Severity::Info ? 1 : mostListed))
                listed.push_back(std::move(finding));
            else
                listed.back().evidence.merge(finding.evidence);
        }
        for (auto& [severity, findings] : bySeverity) {
            if (const u64 more = findings.back().evidence.count - 1; more > 0)
                findings.back().text += phrase(" The topic has {} like it.", counted(more, "more pair"));
            for (Finding& finding : findings)
                m_builder.add(std::move(finding));
        }
    }

    DdsReporter& m_reporter;
    ReportBuilder& m_builder;
    const Topic& m_topic;
    SystemNodeId m_item = 0;
    std::set<const Endpoint*> m_matched;
    std::set<std::optional<std::vector<std::string>>> m_partitions;
    std::vector<Mismatch> m_mismatches;
};

} // namespace

void describeTopics(DdsReporter& reporter)
{
    using Topics = std::map<std::string_view, Topic>;
    std::map<std::optional<u32>, Topics> domains;

    for (const Endpoint& endpoint : reporter.system.endpoints) {
        if (!endpoint.said && !endpoint.isWriter)
            continue;

        Topic& topic =
            domains[reporter.domainOf(*endpoint.owner)][endpoint.said ? std::string_view(endpoint.said->topic) : ""];
        (endpoint.isWriter ? topic.writers : topic.readers).push_back(&endpoint);
    }
    for (const auto& [domain, topics] : domains) {
        Topic lonely;
        for (const auto& [name, topic] : topics) {
            TopicView(reporter, topic).describe();
            if (!name.empty() && topic.readers.empty())
                lonely.writers.push_back(topic.writers.front());
            if (topic.writers.empty())
                lonely.readers.push_back(topic.readers.front());
        }
        judgeNearMisses(reporter, lonely.writers, lonely.readers);
    }
}

} // namespace reprowire::analysis::dds
