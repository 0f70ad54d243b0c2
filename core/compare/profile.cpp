#include "core/compare/profile.h"

#include "core/analysis/capture_findings.h"
#include "core/analysis/dds/policies.h"
#include "core/analysis/property.h"
#include "core/index/row_reader.h"
#include "core/rtps/ros.h"
#include "core/someip/message.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"

#include <QRegularExpression>

namespace reprowire::compare {

namespace {

using namespace analysis;

constexpr std::size_t mostRows = 20;

void cite(Rows& rows, RowId row)
{
    if (rows.size() < mostRows)
        rows.insert(std::ranges::lower_bound(rows, row), row);
}

void addFact(Item& item, const std::string& property, std::string_view label, std::string value,
             Severity severity = Severity::Warning)
{
    Item::Fact& fact =
        item.facts.try_emplace(property, Item::Fact{property, std::string(label), {}, severity}).first->second;
    fact.values.insert(std::move(value));
}

void addVlans(Item& item, const LinkAddresses& link)
{
    for (const u16 vlan : link.vlans)
        addFact(item, "vlan", "VLAN", vlan == 0 ? "untagged" : std::to_string(vlan));
}

/// Many nodes have a process id or a memory address in their name.
std::string withoutNumbers(const std::string& name)
{
    static const QRegularExpression number("[0-9a-f]*[0-9]{3}[0-9a-f]*");
    return QString::fromStdString(name).remove(number).toStdString();
}

/// The values of the streams that one item stands for.
struct Measurements {
    void add(const StreamRecord& stream, const Lane& lane, Item& item)
    {
        std::optional<Nanoseconds> previous;
        lane.forEach([&](const Event& event) {
            if (event.isFresh()) {
                if (previous)
                    intervals.push_back(static_cast<double>(event.time - *previous) / second);
                previous = event.time;
                if (event.time < first) {
                    first = event.time;
                    firstNumber = event.value();
                }
                sizes.push_back(event.bytes);
                cite(item.rows, event.row);
            } else if (event.mark() == Mark::Lost || event.mark() == Mark::Unanswered) {
                cite(figures.lossRows, event.row);
            } else if (event.isAnswer() && event.mark() != Mark::Repair && event.amount != Event::unknown) {
                responseTimes.push_back(static_cast<double>(event.amount) / second);
            }
        });
        addLosses(stream);
    }

    void addLosses(const StreamRecord& stream)
    {
        RangeSet lost = stream.losses.lost;
        for (const PairRecord* pair : stream.writer ? stream.writer->pairs : std::vector<const PairRecord*>()) {
            lost.addAll(pair->losses.lost);
            // A reader often asks for its first samples again, and whether it does depends on the order of the start.
            const Ranges& repaired = pair->losses.repaired.ranges();
            for (const Range& range : std::span(repaired).subspan(std::min<std::size_t>(repaired.size(), 1)))
                lost.add(range);
        }
        const auto unanswered = static_cast<double>(stream.calls ? stream.calls->unanswered : 0);
        figures.losses.count += static_cast<double>(lost.count()) + unanswered;
        figures.losses.occasions += static_cast<double>(lost.ranges().size()) + unanswered;
        figures.losses.total += static_cast<double>(stream.figures.count + stream.losses.lost.count());
        if (stream.calls) {
            figures.errors.count = figures.errors.occasions += static_cast<double>(stream.calls->failed);
            figures.errors.total += static_cast<double>(stream.calls->answered);
        }
    }

    Item::Figures finish() &&
    {
        figures.intervals = Series::of(std::move(intervals));
        figures.sizes = Series::of(std::move(sizes));
        figures.responseTimes = Series::of(std::move(responseTimes));
        return std::move(figures);
    }

    Item::Figures figures{};
    Nanoseconds first = never;
    i64 firstNumber = 0;
    std::vector<double> intervals{};
    std::vector<double> sizes{};
    std::vector<double> responseTimes{};
};

class Profiler {
public:
    Profiler(const AnalysisResult& result, const index::Snapshot& snapshot, const std::atomic<bool>& cancelled)
        : m_result(result),
          m_records(*result.records),
          m_names(result.names()),
          m_snapshot(snapshot),
          m_cancelled(cancelled)
    {
        for (const HostRecord& host : m_records.hosts)
            m_hosts.emplace(host.address, &host);
    }

    Profile run() &&
    {
        m_profile.duration = m_result.period.length();
        for (const ParticipantRecord& participant : m_records.participants)
            addParticipant(participant);
        for (const TopicRecord& topic : m_records.topics)
            addTopic(topic);
        for (const PairRecord& pair : m_records.pairs)
            addPair(pair);
        findFirstFrames();
        for (const ServiceRecord& service : m_records.services)
            addService(service);
        for (const HostRecord& host : m_records.hosts)
            addHost(host);
        for (const Finding& finding : m_result.findings)
            addFinding(finding);
        for (auto& [item, measurements] : m_measurements) {
            throwIfCancelled(m_cancelled);
            item->figures = std::move(measurements).finish();
        }
        if (!m_result.incompleteReason.empty())
            m_profile.doubts.push_back(phrase("It was read only in part: {}.", m_result.incompleteReason));
        return std::move(m_profile);
    }

private:
    Item& itemOf(const std::string& key, const RecordRef& record, std::string title, Moment first)
    {
        throwIfCancelled(m_cancelled);
        const auto [entry, added] = m_profile.items.try_emplace(key);
        Item& item = entry->second;
        if (added)
            item = {
                .title = std::move(title), .subject = subjectOf(record), .firstSeen = never, .nodeKey = keyOf(record)};
        item.firstSeen = std::min(item.firstSeen, first.time - m_result.period.begin);
        cite(item.rows, first.row);
        return item;
    }

    std::optional<Moment> firstIn(LaneId id) const
    {
        const Lane& lane = m_result.lanes[id];
        return lane.eventCount == 0 ? std::nullopt
                                    : std::optional(Moment{(*lane.events)[0].time, (*lane.events)[0].row});
    }

    static std::string hostOf(const ParticipantRecord& participant)
    {
        return participant.addresses.empty() ? "" : std::ranges::min(participant.addresses).text();
    }

    static std::string nameOf(const EndpointRecord& endpoint)
    {
        return endpoint.rosNode.empty() ? endpoint.participant->label : printable(endpoint.rosNode);
    }

    void addParticipant(const ParticipantRecord& participant)
    {
        const std::optional<Moment> first = firstIn(participant.lane);
        if (!participant.announcement || !first)
            return;
        const std::string host = hostOf(participant);
        for (const std::string& node :
             participant.rosNodes.empty() ? std::vector<std::string>(1) : participant.rosNodes) {
            if (rtps::ros::isToolNode(node))
                continue;
            const std::string name = node.empty() ? participant.label : printable(node);
            Item& item = itemOf(fmt::format("node\n{}\n{}", name, host), &participant,
                                node.empty() ? phrase("Participant {}", m_names.participant(participant))
                                             : phrase("Node {}", name),
                                *first);
            item.looseKeys = {fmt::format("node\n{}\n{}", withoutNumbers(name), host), "node\n" + name};
            const rtps::StackVersion version = participant.announcement->version;
            addFact(item, "host", translated("Host"), host);
            addFact(item, "domain", translated("Domain"),
                    participant.domain ? std::to_string(*participant.domain) : "?");
            addFact(item, "lease", translated("Lease"), optionalDurationText(participant.lease), Severity::Info);
            addFact(item, "version", translated("Stack"),
                    std::string(rtps::vendor::nameOf(participant.vendor)) +
                        (version.major > 0 ? fmt::format(" {}.{}", version.major, version.minor) : ""),
                    Severity::Info);
            addVlans(item, participant.link);
        }
    }

    static std::string keyFor(const EndpointRecord& endpoint)
    {
        return fmt::format("{}\n{}\n{}\n{}", endpoint.isWriter ? "writer" : "reader", endpoint.announcement->topic,
                           nameOf(endpoint), hostOf(*endpoint.participant));
    }

    static bool isCompared(const EndpointRecord& endpoint)
    {
        return endpoint.announcement && !rtps::ros::isToolNode(endpoint.rosNode) &&
               !rtps::ros::isPlumbing(endpoint.announcement->topic);
    }

    void addTopic(const TopicRecord& topic)
    {
        if (topic.name.empty())
            m_profile.doubts.push_back(phrase("It lacks the announcements of {}, so topics may seem new or gone.",
                                              counted(topic.writers.size(), "writer")));
        for (const auto* endpoints : {&topic.writers, &topic.readers}) {
            for (const EndpointRecord* endpoint : *endpoints) {
                if (!isCompared(*endpoint))
                    continue;
                itemOf("topic\n" + topic.name, &topic, phrase("Topic {}", m_names.of(&topic)), endpoint->first);
                addEndpoint(*endpoint);
            }
        }
    }

    void addEndpoint(const EndpointRecord& endpoint)
    {
        const std::string& topic = endpoint.announcement->topic;
        const std::string name = DisplayNames::topic(endpoint);
        Item& item = itemOf(keyFor(endpoint), &endpoint,
                            endpoint.isWriter ? phrase("The writer of {} in {}", name, m_names.owner(endpoint))
                                              : phrase("The reader of {} in {}", name, m_names.owner(endpoint)),
                            endpoint.first);
        const std::string role = fmt::format("{}\n{}", endpoint.isWriter, topic);
        item.parent = "topic\n" + topic;
        item.looseKeys = {role + '\n' + withoutNumbers(nameOf(endpoint)), role + '\n' + hostOf(*endpoint.participant),
                          role};
        for (const QosRow& row : qosTableOf(&endpoint)) {
            std::string policy = wire::lowerCase(row.policy);
            std::ranges::replace(policy, ' ', '_');
            if (const std::string& value = (endpoint.isWriter ? row.writer : row.reader).value; !value.empty())
                addFact(item, policy == "type" ? policy : "qos." + policy, translated(row.policy), value);
        }
        // The table has this policy only where it is disabled.
        if (!endpoint.announcement->isCut && !endpoint.announcement->qos.disablesPositiveAcks)
            addFact(item, "qos.positive_acknowledgements", translated("Positive acknowledgements"), "enabled");
        if (endpoint.minimalType != 0) {
            addFact(item, "type hash", translated("The hash of its type"),
                    fmt::format("{:08x}", endpoint.minimalType & UINT32_MAX));
            item.facts["type hash"].property = "type";
        }
        if (endpoint.isWriter)
            addSamples(endpoint, item);
    }

    void addSamples(const EndpointRecord& writer, Item& item)
    {
        Measurements& measurements = m_measurements[&item];
        const ParticipantRecord& owner = *writer.participant;
        Nanoseconds matched = never;
        for (const PairRecord* pair : writer.pairs) {
            if (pair->isMatched())
                matched = std::min(matched, pair->reader->first.time);
        }
        const Nanoseconds end =
            writer.removed.value_or(owner.end == ParticipantRecord::End::Alive ? m_result.period.end : owner.endTime);
        measurements.figures.life += matched == never ? 0 : end - std::max(matched, writer.first.time);
        if (writer.stream)
            measurements.add(*writer.stream, m_result.lanes[writer.stream->lane], item);
        // Only a stream that sends at a cycle is expected to begin at once.
        const StreamFigures figures = writer.stream ? writer.stream->figures : StreamFigures();
        const std::optional<Moment> started = firstIn(owner.lane);
        if (matched == never || !started || figures.count < 5 || !figures.cycle || figures.jitter >= *figures.cycle)
            return;
        // Samples that were written before discovery had finished are not in the capture. Many writers wait for a
        // reader, which is not their fault.
        const double written = static_cast<double>(measurements.first - std::max(started->time, matched)) -
                               static_cast<double>(measurements.firstNumber) * static_cast<double>(*figures.cycle);
        item.startUp = std::llround(std::max(written, 0.0));
    }

    void addPair(const PairRecord& pair)
    {
        if (!isCompared(*pair.writer) || !isCompared(*pair.reader))
            return;
        Item& item = itemOf(
            keyFor(*pair.writer) + '\n' + keyFor(*pair.reader), &pair,
            phrase("{} from {} to {}", m_names.of(&pair), m_names.owner(*pair.writer), m_names.owner(*pair.reader)),
            pair.writer->first);
        cite(item.rows, pair.reader->first.row);
        item.presence = Item::Presence::NotListed;
        // Of a grouped topic, the two runs may have stored different pairs.
        if (!pair.writer->hasGroupedPairs)
            item.looseKeys = {"pair\n" + pair.writer->announcement->topic};
        addFact(item, "matched", translated("Match"), pair.isMatched() ? "true" : "false", Severity::Error);
    }

    void findFirstFrames()
    {
        std::vector<bool> isSeen(m_snapshot.store->flows.size());
        for (RowId id = 0; id < m_result.rowCount && !m_records.hosts.empty(); ++id) {
            throwIfCancelled(m_cancelled);
            if (const u32 flow = m_snapshot.row(id).flow; !isSeen[flow]) {
                isSeen[flow] = true;
                m_firstFrames.try_emplace(m_snapshot.flowOf(id).source.address,
                                          Moment{m_snapshot.frameOf(id).time, id});
            }
        }
    }

    /// A low session id shows that the capture has the start of the host.
    bool isEarlyOffer(RowId row) const
    {
        constexpr u16 early = 30;
        index::RowReader reader(m_snapshot);
        wire::Cursor cursor = reader.messageCursor(row);
        const reprowire::someip::Message message = reprowire::someip::walkMessage(cursor);
        return message.discovery && message.header.session <= early;
    }

    void addService(const ServiceRecord& service)
    {
        m_servers.insert(service.host);
        const bool hasOffer = service.lane && firstIn(*service.lane);
        if (!hasOffer && service.members.empty())
            return;
        const Moment start =
            m_firstFrames.contains(service.host) ? m_firstFrames.at(service.host) : Moment{m_result.period.begin};
        const Moment offer = hasOffer ? firstIn(*service.lane).value_or(start) : start;
        const std::string key = fmt::format("service {} {}", service.id, service.instance.value_or(0xFFFF));
        Item& item = itemOf(key, &service, phrase("Service {}", m_names.service(service)), offer);
        item.looseKeys = {fmt::format("service {}", service.id)};
        addFact(item, "host", translated("Host"), service.host.text());
        for (const TransportEndpoint& place : service.endpoints)
            addFact(item, "port", translated("Port"),
                    fmt::format("{} {}", place.transport == net::Transport::Tcp ? "TCP" : "UDP", place.endpoint.port));
        if (const auto host = m_hosts.find(service.host); host != m_hosts.end())
            addVlans(item, host->second->link);
        if (service.instance && service.minor) {
            addFact(item, "instance", translated("Instance"), fmt::format("0x{:04x}", *service.instance));
            addFact(item, "version", translated("Version"), fmt::format("{}.{}", service.major, *service.minor));
            addFact(item, "ttl", "TTL", optionalDurationText(service.ttl));
        }
        if (hasOffer && isEarlyOffer(offer.row))
            item.startUp = offer.time - start.time;
        for (const EventgroupRecord* group : service.eventgroups) {
            for (const SubscriberRecord* subscriber : group->subscribers)
                addSubscriber(*subscriber, key);
        }
        for (const MemberRecord* member : service.members)
            addMember(*member, key);
    }

    void addSubscriber(const SubscriberRecord& subscriber, const std::string& service)
    {
        const std::optional<Moment> first = firstIn(subscriber.lane);
        if (!first)
            return;
        const std::string group =
            fmt::format("eventgroup {} {}", subscriber.eventgroup->service->id, subscriber.eventgroup->id);
        Item& item = itemOf(
            fmt::format("{} {} {}", service, group, subscriber.host.text()), &subscriber,
            phrase("The subscription of {} to {}", m_names.host(subscriber.host), m_names.of(&subscriber)), *first);
        item.parent = service;
        item.looseKeys = {group + ' ' + subscriber.host.text()};
        addFact(item, "matched", translated("Acknowledged"),
                m_result.lanes[subscriber.lane].spans.empty() ? "false" : "true", Severity::Error);
        if (!m_result.lanes[subscriber.lane].spans.empty())
            addFact(item, "multicast", translated("Multicast"),
                    subscriber.multicast ? subscriber.multicast->text() : "none");
    }

    void addMember(const MemberRecord& member, const std::string& service)
    {
        if (member.streams.empty())
            return;
        // An event goes to each subscriber, and the one that gets the most shows its rate best.
        const StreamRecord* fullest =
            std::ranges::max(member.streams, {}, [](const StreamRecord* one) { return one->figures.count; });
        const std::optional<Moment> first = firstIn(fullest->lane);
        if (!first)
            return;
        Item& item = itemOf(fmt::format("{} member {}", service, member.id), &member, m_names.member(member), *first);
        item.parent = service;
        item.presence = Item::Presence::ByTraffic;
        item.looseKeys = {fmt::format("member {} {}", member.service, member.id)};
        Measurements& measurements = m_measurements[&item];
        measurements.figures.life = m_result.period.end - first->time;
        for (const StreamRecord* stream : member.streams) {
            if (stream == fullest)
                measurements.add(*stream, m_result.lanes[stream->lane], item);
            else
                measurements.addLosses(*stream);
        }
    }

    void addHost(const HostRecord& host)
    {
        const auto first = m_firstFrames.find(host.address);
        if (first == m_firstFrames.end())
            return;
        Item& item =
            itemOf("host " + host.address.text(), &host, phrase("Host {}", m_names.host(host.address)), first->second);
        if (!m_servers.contains(host.address))
            addVlans(item, host.link);
    }

    void addFinding(const Finding& finding)
    {
        const bool isPartialView = finding.valuesAs<UnicastOfOneHost>() || finding.valuesAs<CutBySnapLength>() ||
                                   finding.valuesAs<OneDirectionOnly>() || finding.valuesAs<MulticastOnly>() ||
                                   finding.valuesAs<EncryptedFrames>();
        if (finding.severity == Severity::Info && !isPartialView)
            return;
        if (finding.rule->id.starts_with("capture.")) {
            m_profile.doubts.push_back(m_result.textOf(finding));
            return;
        }
        const std::vector<Period>& periods = finding.evidence.periods;
        // The GUIDs differ between runs.
        FindingSubject subject = finding.subject;
        subject.writer = subject.reader = {};
        subject.participant = {};
        std::string key = fmt::format("finding {}", finding.rule->id);
        subject.forEachId([&](std::string_view name, const auto& value) { key += fmt::format(" {}={}", name, value); });
        m_profile.items.try_emplace(
            key, Item{.title = m_result.textOf(finding),
                      .subject = finding.subject,
                      .presence = Item::Presence::Finding,
                      .firstSeen = periods.empty() ? 0 : periods.front().begin - m_result.period.begin,
                      .facts = {{"finding",
                                 {"finding",
                                  std::string(translated(finding.rule->title)),
                                  {std::string(finding.rule->id)},
                                  finding.severity}}},
                      .nodeKey = finding.nodeKey,
                      .rows = finding.evidence.rows});
    }

    const AnalysisResult& m_result;
    const SystemRecords& m_records;
    DisplayNames m_names;
    const index::Snapshot& m_snapshot;
    const std::atomic<bool>& m_cancelled;
    std::map<net::IpAddress, const HostRecord*> m_hosts;
    std::set<net::IpAddress> m_servers;
    Profile m_profile;
    std::map<Item*, Measurements> m_measurements;
    std::map<net::IpAddress, Moment> m_firstFrames;
};

} // namespace

Profile Profile::of(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot,
                    const std::atomic<bool>& cancelled)
{
    return Profiler(analysisResult, snapshot, cancelled).run();
}

} // namespace reprowire::compare
