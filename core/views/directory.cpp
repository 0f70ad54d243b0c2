#include "core/views/directory.h"

#include "core/index/loaded_definitions.h"
#include "core/util/text.h"

namespace reprowire::views {

using analysis::EndpointRecord;
using analysis::ParticipantRecord;

std::string NetworkNode::title() const
{
    if (isRosNode || host.empty())
        return name;
    // The number of a repeated name goes last, as in the System view.
    const std::size_t end = isNumbered ? name.rfind(" #") : name.size();
    return phrase("{} on {}", name.substr(0, end), host) + name.substr(end);
}

StreamKey keyOf(const analysis::StreamRecord& stream)
{
    if (stream.writer)
        return {StreamKey::Kind::Writer, stream.writer->guid};
    const bool isEvent = stream.kind == analysis::StreamRecord::Kind::Event;
    return {.kind = isEvent ? StreamKey::Kind::Event : StreamKey::Kind::Method,
            .service = stream.member->service,
            .member = stream.member->id,
            .server = stream.member->server.endpoint,
            .transport = stream.member->server.transport,
            .destination = stream.destination};
}

Directory::Directory(const analysis::AnalysisResult& analysisResult) : m_result(analysisResult)
{
    const analysis::SystemRecords& records = *analysisResult.records;
    for (const ParticipantRecord& participant : records.participants) {
        m_participants.emplace(participant.prefix, &participant);
        if (!participant.announcement)
            continue;
        for (const auto* locators : {&participant.announcement->unicast, &participant.announcement->discoveryUnicast}) {
            for (const rtps::Locator& locator : *locators) {
                const std::optional<net::Endpoint> place = locator.endpoint(participant.vendor);
                if (place && m_listeners.try_emplace(*place, &participant).first->second != &participant)
                    m_listeners[*place] = nullptr;
            }
        }
    }
    m_endpoints.reserve(records.endpoints.size());
    for (const EndpointRecord& one : records.endpoints)
        m_endpoints.emplace(one.guid, &one);
    for (const analysis::HostRecord& host : records.hosts)
        m_hosts.emplace(host.address, &host);
    for (const analysis::StreamRecord& stream : records.streams) {
        if (stream.member)
            m_members.emplace(keyOf(stream), &stream);
    }
}

const NetworkNode& Directory::nodeOf(const ParticipantRecord& participant, const std::string& rosNode)
{
    const bool isFirst = rosNode.empty() || participant.rosNodes.empty() || rosNode == participant.rosNodes.front();
    const auto [entry, added] = m_ddsNodes.try_emplace({&participant, isFirst ? std::string() : rosNode});
    NetworkNode& node = entry->second;
    if (!added)
        return node;
    node.key = analysis::rosNodeKey(participant, rosNode);
    node.name = isFirst ? participant.label : printable(rosNode);
    if (node.name.empty())
        node.name = participant.prefix.text();
    node.isNumbered = participant.ordinal > 1;
    if (node.isNumbered)
        node.name += fmt::format(" #{}", participant.ordinal);
    node.host = participant.addresses.empty() ? "" : m_result.names().host(participant.addresses.front());
    node.isRosNode = !participant.rosNodes.empty();
    return node;
}

const NetworkNode& Directory::nodeOf(const EndpointRecord& endpoint)
{
    return nodeOf(*endpoint.participant, endpoint.rosNode);
}

const NetworkNode& Directory::nodeOf(const ParticipantRecord& participant)
{
    return nodeOf(participant, {});
}

const NetworkNode& Directory::nodeOf(const net::IpAddress& address)
{
    const auto host = m_hosts.find(address);
    const analysis::HostRecord* ecu = host == m_hosts.end() ? nullptr : host->second->ecu;
    const net::IpAddress& first = ecu ? ecu->address : address;
    const auto [entry, added] = m_addressNodes.try_emplace(first);
    if (added)
        entry->second = {.key = ecu ? analysis::ecuKey(*ecu) : analysis::hostKey(first),
                         .name = first.isUnspecified() ? translated("(not IP)") : m_result.names().host(first),
                         .isGroup = first.isMulticast()};
    return entry->second;
}

const EndpointRecord* Directory::endpoint(const rtps::Guid& guid) const
{
    const auto found = m_endpoints.find(guid);
    return found == m_endpoints.end() ? nullptr : found->second;
}

const analysis::StreamRecord* Directory::recordOf(const StreamKey& stream) const
{
    if (const EndpointRecord* writer = stream.kind == StreamKey::Kind::Writer ? endpoint(stream.writer) : nullptr)
        return writer->stream;
    const auto found = m_members.find(stream);
    return found == m_members.end() ? nullptr : found->second;
}

std::string Directory::nameOf(const StreamKey& stream) const
{
    if (!stream.isUserData())
        return std::string(translated(index::nameOf(stream.kind)));
    if (stream.isDds()) {
        const EndpointRecord* writer = endpoint(stream.writer);
        return analysis::DisplayNames::topic(writer ? *writer : EndpointRecord{stream.writer});
    }
    const analysis::StreamRecord* record = recordOf(stream);
    const bool isEvent = stream.kind == StreamKey::Kind::Event;
    return m_result.names().member(
        record ? *record->member
               : analysis::MemberRecord{.service = stream.service, .id = stream.member, .isEvent = isEvent});
}

const NetworkNode& Directory::senderOf(const MessagePart& part, const net::Flow& flow)
{
    if (const EndpointRecord* sender = part.sender.entity != 0 ? endpoint(part.sender) : nullptr)
        return nodeOf(*sender);
    const auto participant = m_participants.find(part.sender.prefix);
    return participant == m_participants.end() ? nodeOf(flow.source.address) : nodeOf(*participant->second);
}

const ParticipantRecord* Directory::addresseeOf(const MessagePart& part, const net::Flow& flow) const
{
    if (part.receiver.isKnown()) {
        const auto named = m_participants.find(part.receiver);
        return named == m_participants.end() ? nullptr : named->second;
    }
    const auto listener = part.sender.prefix.isKnown() ? m_listeners.find(flow.destination) : m_listeners.end();
    return listener == m_listeners.end() ? nullptr : listener->second;
}

const NetworkNode& Directory::receiverOf(const MessagePart& part, const net::Flow& flow)
{
    const ParticipantRecord* addressee = addresseeOf(part, flow);
    if (!addressee)
        return nodeOf(flow.destination.address);
    const EndpointRecord* writer = addressee->rosNodes.size() > 1 ? endpoint(part.stream.writer) : nullptr;
    if (!writer)
        return nodeOf(*addressee);
    if (part.isFromConsumer)
        return nodeOf(*writer);
    const Pairs& pairs = pairsOf(*writer, *addressee);
    return pairs.empty() ? nodeOf(*addressee) : nodeOf(*pairs.front()->reader);
}

const Directory::Pairs& Directory::pairsOf(const EndpointRecord& writer, const ParticipantRecord& participant)
{
    const auto [entry, added] = m_pairs.try_emplace(&writer);
    for (const analysis::PairRecord* pair :
         added ? std::span(writer.pairs) : std::span<const analysis::PairRecord* const>())
        entry->second[pair->reader->participant].push_back(pair);
    return entry->second[&participant];
}

std::vector<const NetworkNode*> Directory::receiversOf(const MessagePart& part, const net::Flow& flow)
{
    std::vector<const NetworkNode*> nodes;
    const ParticipantRecord* addressee = addresseeOf(part, flow);
    const bool isToGroup = flow.destination.address.isMulticast() && !part.receiver.isKnown();
    const EndpointRecord* writer = part.isFromConsumer ? nullptr : endpoint(part.stream.writer);
    if (writer && (isToGroup ? !writer->hasGroupedPairs : addressee != nullptr)) {
        for (const analysis::PairRecord* pair : isToGroup ? writer->pairs : pairsOf(*writer, *addressee)) {
            if (pair->isMatched() && (!isToGroup || pair->reader->participant != writer->participant))
                nodes.push_back(&nodeOf(*pair->reader));
        }
    }
    const analysis::StreamRecord* event = isToGroup && !writer ? recordOf(part.stream) : nullptr;
    if (event && event->member && event->member->owner) {
        for (const analysis::EventgroupRecord* group : event->member->owner->eventgroups) {
            for (const analysis::SubscriberRecord* subscriber : group->subscribers) {
                if (subscriber->multicast == flow.destination)
                    nodes.push_back(&nodeOf(subscriber->host));
            }
        }
    }
    if (nodes.empty())
        return {&receiverOf(part, flow)};
    std::ranges::sort(nodes, {}, &NetworkNode::key);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

std::string Directory::endText(index::RowReader& reader, index::RowId id, bool isSource)
{
    const index::Snapshot& snapshot = reader.snapshot();
    const index::DecodeSettings& settings = *snapshot.settings;
    const net::Flow& flow = snapshot.flowOf(id);
    const net::Endpoint& end = isSource ? flow.source : flow.destination;
    if (flow == net::Flow{})
        return {};
    if (flow.transport == net::Transport::None)
        return settings.host(end.address);
    std::vector<MessagePart> parts;
    readParts(reader, id, parts);
    const MessagePart& part = parts.front();
    if (part.stream.isUserData() && !part.stream.isDds() && isSource != part.isFromConsumer) {
        if (const std::string name = settings.serviceName(part.stream.service); !name.empty())
            return phrase("{} on {}", name, settings.host(end.address));
    }
    const bool isKnown = isSource ? m_participants.contains(part.sender.prefix) : addresseeOf(part, flow) != nullptr;
    if (!isKnown)
        return settings.endpoint(end);
    return (isSource ? senderOf(part, flow) : receiverOf(part, flow)).title();
}

} // namespace reprowire::views
