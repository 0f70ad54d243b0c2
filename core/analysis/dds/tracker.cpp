#include "core/analysis/dds/tracker.h"

#include "core/index/loaded_definitions.h"
#include "core/rtps/ros.h"

namespace reprowire::analysis::dds {
namespace {

using rtps::Kind;

bool isReply(const rtps::Submessage& submessage)
{
    return submessage.kind == Kind::AckNack || submessage.kind == Kind::NackFrag;
}

bool hidesSamples(const rtps::Submessage& submessage)
{
    return submessage.kind == Kind::SecureBody || (submessage.name.starts_with("DATA_") && !submessage.isData());
}

bool hasAddress(const rtps::Announcement& said, const net::IpAddress& address)
{
    return std::any_of(said.discoveryUnicast.begin(), said.discoveryUnicast.end(), [&](const rtps::Locator& locator) {
        const std::optional<net::Endpoint> place = locator.endpoint(said.vendor);
        return place && place->address == address;
    });
}

} // namespace

Tracker::Tracker(const Thresholds& thresholds, const rtps::DiscoveryDatabase& discoveryDatabase,
                 const index::DecodeSettings& names)
    : m_thresholds(thresholds),
      m_discoveryDatabase(discoveryDatabase),
      m_typeResolver(discoveryDatabase, index::LoadedDefinitions::ddsTypesOf(names.loadedDefinitions), names.bindings)
{
}

[[gnu::flatten]] void Tracker::add(const FrameContext& place, const rtps::Submessage& submessage,
                                   const rtps::Receiver& receiver)
{
    if (!receiver.source.isKnown())
        return;
    const bool justHeard = m_sender && m_sender->last.row == place.row && m_sender->prefix == receiver.source;
    Participant& sender = justHeard ? *m_sender : hear(place, receiver);
    if (!submessage.addressed || !submessage.valid) {
        if (hidesSamples(submessage))
            sender.hidden.add(momentOf(place));
        return;
    }
    if (receiver.destination.isKnown() && submessage.writer.entity != rtps::entity::participantWriter) {
        Participant::Contact& contact =
            sender.contacts.try_emplace(receiver.destination, Participant::Contact{momentOf(place)}).first->second;
        const bool confirms = submessage.kind == Kind::AckNack && submessage.set.base > 1;
        contact.confirms = contact.confirms || confirms;
        sender.receives = sender.receives || (confirms && rtps::entity::isUser(submessage.writer.entity));
    }
    if (rtps::entity::isUser(submessage.writer.entity))
        addUserTraffic(place, submessage, receiver);
    else if (submessage.kind == Kind::Data)
        addAnnouncement(place, submessage, receiver);
}

Participant& Tracker::participant(const rtps::GuidPrefix& prefix, const Moment& at)
{
    Participant*& known = m_system.participantsByPrefix[prefix];
    if (!known)
        known = &m_system.participants.emplace_back(Participant{.prefix = prefix, .first = at, .last = at});
    return *known;
}

Participant& Tracker::hear(const FrameContext& place, const rtps::Receiver& receiver)
{
    constexpr std::size_t mostAddresses = 16;
    const Moment at = momentOf(place);
    m_sender = &m_recentSenders.at(receiver.source, [&]() -> Participant& { return participant(receiver.source, at); });
    Participant& sender = *m_sender;
    if (sender.heard && sender.last.row == at.row)
        return sender;
    if (sender.heard && !sender.goodbye && at.time - sender.last.time > sender.lease()) {
        sender.silences.add(sender.last, at);
        sender.absences.push_back({sender.last.time + sender.lease(), at.time});
        sender.track.add({Mark::Expired, {sender.absences.back().begin, sender.last.row}});
    }
    sender.heard = true;
    sender.vendor = receiver.vendor;
    sender.last = at;
    std::vector<net::IpAddress>& addresses = sender.addresses;
    if (addresses.size() < mostAddresses &&
        std::find(addresses.begin(), addresses.end(), place.flow().source.address) == addresses.end())
        addresses.push_back(place.flow().source.address);
    return sender;
}

[[gnu::noinline]] Endpoint& Tracker::endpoint(const rtps::Guid& guid, bool isWriter, const Moment& at)
{
    Endpoint*& known = m_system.endpointsByGuid[guid];
    if (!known) {
        known = &m_system.endpoints.emplace_back(Endpoint{guid, isWriter, &participant(guid.prefix, at), at});
        if (const auto node = m_nodes.extract(guid))
            known->node = node.mapped();
    }
    return *known;
}

Stream& Tracker::streamOf(Endpoint& writer) const
{
    if (writer.streams.empty() || std::exchange(writer.reborn, false)) [[unlikely]]
        writer.streams.emplace_back(std::make_unique<Stream>())->track.isKept = timelines;
    return *writer.streams.back();
}

void Tracker::addUserTraffic(const FrameContext& place, const rtps::Submessage& submessage,
                             const rtps::Receiver& receiver)
{
    if (!submessage.writer.prefix.isKnown())
        return;
    m_writer = &m_recentWriters.at(submessage.writer,
                                   [&]() -> Endpoint& { return endpoint(submessage.writer, true, momentOf(place)); });
    const rtps::Announcement* said = m_writer->said.get();
    const Stream::Step step{place, submessage, receiver, said ? &said->qos : nullptr, m_thresholds};
    if (!isReply(submessage))
        streamOf(*m_writer).add(step);
    else
        streamOf(*m_writer).addReply(step, endpoint(submessage.reader, false, momentOf(place)).said != nullptr);
    if (submessage.kind == Kind::Data)
        addSample(place, submessage, receiver);
}

void Tracker::addSample(const FrameContext& place, const rtps::Submessage& data, const rtps::Receiver& receiver)
{
    if (!m_writer || m_writer->guid != data.writer || m_writer->streams.empty())
        return;
    const rtps::Announcement* said = m_writer->said.get();
    if (said && said->topic == rtps::ros::graphTopic)
        learnNodes(data);
    Stream& stream = *m_writer->streams.back();
    if (stream.news != Stream::News::None)
        stream.watchDeadline({place, data, receiver, said ? &said->qos : nullptr, m_thresholds},
                             m_writer->samples.add(momentOf(place), data, m_typeResolver));
}

void Tracker::learnNodes(const rtps::Submessage& data)
{
    std::vector<std::string>& names = m_writer->owner->nodes;
    for (const rtps::ros::Node& node : rtps::ros::readNodes(data.payload)) {
        if (std::find(names.begin(), names.end(), node.name) == names.end())
            names.push_back(node.name);
        for (const rtps::Guid& guid : node.endpoints) {
            const auto known = m_system.endpointsByGuid.find(guid);
            (known == m_system.endpointsByGuid.end() ? m_nodes[guid] : known->second->node) = node.name;
        }
    }
}

[[gnu::noinline]] void Tracker::addAnnouncement(const FrameContext& place, const rtps::Submessage& data,
                                                const rtps::Receiver& receiver)
{
    using rtps::entity::Role;
    const Moment at = momentOf(place);
    const Role role = rtps::entity::roleOf(data.writer.entity);
    const std::optional<rtps::Guid> subject =
        role == Role::Participants && !data.subject() ? data.writer : data.subject();
    const bool tells = data.announcement && data.content == rtps::Submessage::Content::Sample && !data.removes();
    if (!subject || (!tells && !data.removes()))
        return;
    if (role == Role::Participants) {
        Participant& about = participant(subject->prefix, at);
        if (tells) {
            announce(about, place, data, subject->prefix == receiver.source);
        } else if (!about.goodbye) {
            about.goodbye = at;
            about.track.add({Mark::Goodbye, at});
        }
    } else if ((role == Role::Writers || role == Role::Readers) && rtps::entity::isUser(subject->entity)) {
        Endpoint& about = endpoint(*subject, role == Role::Writers, at);
        if (!tells) {
            about.removed = about.removed.value_or(at);
        } else if (!data.announcement->topic.empty() &&
                   (!about.said || (!data.cut && *about.said != *data.announcement))) {
            about.said = std::make_shared<rtps::Announcement>(*data.announcement);
            about.announced = at;
            if (const rtps::DiscoveryDatabase::Endpoint* listed = m_discoveryDatabase.endpoint(*subject))
                about.typeIds = listed->typeIds;
        }
    }
}

void Tracker::announce(Participant& subject, const FrameContext& place, const rtps::Submessage& data, bool own)
{
    const rtps::Announcement& said = *data.announcement;
    const Moment at = momentOf(place);
    const net::IpAddress& from = place.flow().source.address;
    // An announcement can cross the goodbye on its way.
    if (subject.goodbye && own && at.time - subject.goodbye->time > 500 * millisecond)
        revive(subject, at);
    if (own && subject.said && !data.cut && from != subject.announcedFrom &&
        said.discoveryUnicast != subject.said->discoveryUnicast && !hasAddress(said, subject.announcedFrom) &&
        !hasAddress(*subject.said, from) && hasAddress(said, from)) {
        subject.collisions.add(subject.announced, at);
        subject.collidingHosts = std::minmax(from, subject.announcedFrom);
    }
    if (!subject.said || (own && !data.cut && *subject.said != said)) {
        subject.said = said;
        subject.announced = at;
        subject.announcedFrom = from;
        subject.vendor = said.vendor;
        // What the snap length cut off may be the lease.
        if (data.cut && !said.lease)
            subject.said->lease = never;
    }
    if (!own)
        return;
    subject.track.add({Mark::Announced, at});
    subject.vlans.insert(place.packet.vlan);
    if (place.flow().destination.address.isMulticast())
        subject.groups.insert(place.flow().destination);
}

void Tracker::revive(Participant& subject, const Moment& at)
{
    subject.absences.push_back({std::exchange(subject.goodbye, std::nullopt).value_or(at).time, at.time});
    subject.said.reset();
    for (Endpoint& endpoint : m_system.endpoints) {
        if (endpoint.owner == &subject) {
            endpoint.reborn = !endpoint.streams.empty();
            endpoint.removed.reset();
        }
    }
}

void Tracker::addRow(const FrameContext& place, const index::Row& row)
{
    if (m_sender && m_sender->last.row == place.row && row.cutOff > 0)
        m_sender->cut = true;
    if (place.flowId >= m_system.deliveries.size())
        m_system.deliveries.resize(place.flowId + 1);
    Delivery& delivery = m_system.deliveries[place.flowId];
    if (delivery.count++ == 0)
        delivery = {place.flow().destination, momentOf(place), {}, 1};
    delivery.last = momentOf(place);
}

void Tracker::addBroken(const rtps::Submessage& data, const Moment& at)
{
    if (rtps::entity::isUser(data.writer.entity))
        streamOf(endpoint(data.writer, true, at)).addBroken(data.number, at);
}

bool Tracker::isRecovered(const net::IpAddress& source, const std::optional<rtps::Submessage>& data) const
{
    if (data) {
        const Endpoint* writer = m_system.endpoint(data->writer);
        return writer && std::any_of(writer->streams.begin(), writer->streams.end(),
                                     [&](const auto& stream) { return stream->whole.contains(data->number); });
    }
    bool repaired = false;
    for (const Endpoint& writer : m_system.endpoints) {
        const std::vector<net::IpAddress>& addresses = writer.owner->addresses;
        if (writer.streams.empty() || std::find(addresses.begin(), addresses.end(), source) == addresses.end())
            continue;
        const Stream& stream = *writer.streams.back();
        if (!stream.partial.empty() || stream.whole.ranges().size() > 1)
            return false;
        repaired = repaired || std::any_of(stream.links.begin(), stream.links.end(),
                                           [](const auto& entry) { return entry.second.repairs.count > 0; });
    }
    return repaired;
}

} // namespace reprowire::analysis::dds
