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

bool isUnreadable(const rtps::Submessage& submessage)
{
    return submessage.kind == Kind::SecureBody || (submessage.name.starts_with("DATA_") && !submessage.isData());
}

bool hasAddress(const rtps::Announcement& announcement, const net::IpAddress& address)
{
    return std::any_of(announcement.discoveryUnicast.begin(), announcement.discoveryUnicast.end(),
                       [&](const rtps::Locator& locator) {
                           const std::optional<net::Endpoint> endpoint = locator.endpoint(announcement.vendor);
                           return endpoint && endpoint->address == address;
                       });
}

} // namespace

DdsTracker::DdsTracker(const Thresholds& thresholds, const rtps::DiscoveryDatabase& discoveryDatabase,
                       const index::DecodeSettings& settings)
    : m_thresholds(thresholds),
      m_discoveryDatabase(discoveryDatabase),
      m_typeResolver(discoveryDatabase, index::LoadedDefinitions::ddsTypesOf(settings.loadedDefinitions),
                     settings.bindings)
{
}

[[gnu::flatten]] void DdsTracker::add(const FrameContext& frame, const rtps::Submessage& submessage,
                                      const rtps::Receiver& receiver)
{
    if (!receiver.source.isKnown())
        return;
    const bool sameMessage = m_sender && m_sender->last.row == frame.row && m_sender->prefix == receiver.source;
    TrackedParticipant& sender = sameMessage ? *m_sender : noteSender(frame, receiver);
    if (!submessage.addressed || !submessage.valid) {
        if (isUnreadable(submessage))
            sender.unreadable.add(momentOf(frame));
        return;
    }
    if (receiver.destination.isKnown() && submessage.writer.entity != rtps::entity::participantWriter) {
        TrackedParticipant::Contact& contact =
            sender.contacts.try_emplace(receiver.destination, TrackedParticipant::Contact{momentOf(frame)})
                .first->second;
        const bool confirms = submessage.kind == Kind::AckNack && submessage.set.base > 1;
        contact.confirms = contact.confirms || confirms;
        sender.receivesUserData =
            sender.receivesUserData || (confirms && rtps::entity::isUser(submessage.writer.entity));
    }
    if (rtps::entity::isUser(submessage.writer.entity))
        addUserTraffic(frame, submessage, receiver);
    else if (submessage.kind == Kind::Data)
        addAnnouncement(frame, submessage, receiver);
}

TrackedParticipant& DdsTracker::participant(const rtps::GuidPrefix& prefix, const Moment& at)
{
    TrackedParticipant*& known = m_state.participantsByPrefix[prefix];
    if (!known)
        known = &m_state.participants.emplace_back(TrackedParticipant{.prefix = prefix, .first = at, .last = at});
    return *known;
}

TrackedParticipant& DdsTracker::noteSender(const FrameContext& frame, const rtps::Receiver& receiver)
{
    constexpr std::size_t mostAddresses = 16;
    const Moment at = momentOf(frame);
    m_sender =
        &m_recentSenders.at(receiver.source, [&]() -> TrackedParticipant& { return participant(receiver.source, at); });
    TrackedParticipant& sender = *m_sender;
    if (sender.seenOnWire && sender.last.row == at.row)
        return sender;
    if (sender.seenOnWire && !sender.goodbye && at.time - sender.last.time > sender.lease()) {
        sender.leaseExpiries.add(sender.last, at);
        sender.absences.push_back({sender.last.time + sender.lease(), at.time});
        sender.track.add({Mark::Expired, {sender.absences.back().begin, sender.last.row}});
    }
    sender.seenOnWire = true;
    sender.vendor = receiver.vendor;
    sender.last = at;
    std::vector<net::IpAddress>& addresses = sender.addresses;
    if (addresses.size() < mostAddresses &&
        std::find(addresses.begin(), addresses.end(), frame.flow().source.address) == addresses.end())
        addresses.push_back(frame.flow().source.address);
    return sender;
}

[[gnu::noinline]] TrackedEndpoint& DdsTracker::endpoint(const rtps::Guid& guid, bool isWriter, const Moment& at)
{
    TrackedEndpoint*& known = m_state.endpointsByGuid[guid];
    if (!known) {
        known = &m_state.endpoints.emplace_back(TrackedEndpoint{guid, isWriter, &participant(guid.prefix, at), at});
        if (const auto node = m_pendingRosNodes.extract(guid))
            known->rosNode = node.mapped();
    }
    return *known;
}

WriterStream& DdsTracker::streamOf(TrackedEndpoint& writer) const
{
    if (writer.streams.empty() || writer.restarted) [[unlikely]] {
        writer.restarted = false;
        writer.streams.emplace_back(std::make_unique<WriterStream>())->track.isKept = timelines;
    }
    return *writer.streams.back();
}

void DdsTracker::addUserTraffic(const FrameContext& frame, const rtps::Submessage& submessage,
                                const rtps::Receiver& receiver)
{
    if (!submessage.writer.prefix.isKnown())
        return;
    m_writer = &m_recentWriters.at(
        submessage.writer, [&]() -> TrackedEndpoint& { return endpoint(submessage.writer, true, momentOf(frame)); });
    const rtps::Announcement* announcement = m_writer->announcement.get();
    const WriterStream::SubmessageContext context{frame, submessage, receiver,
                                                  announcement ? &announcement->qos : nullptr, m_thresholds};
    if (!isReply(submessage))
        streamOf(*m_writer).add(context);
    else
        streamOf(*m_writer).addReply(context,
                                     endpoint(submessage.reader, false, momentOf(frame)).announcement != nullptr);
    if (submessage.kind == Kind::Data)
        addSample(frame, submessage, receiver);
}

void DdsTracker::addSample(const FrameContext& frame, const rtps::Submessage& data, const rtps::Receiver& receiver)
{
    if (!m_writer || m_writer->guid != data.writer || m_writer->streams.empty())
        return;
    const rtps::Announcement* announcement = m_writer->announcement.get();
    if (announcement && announcement->topic == rtps::ros::graphTopic)
        learnRosNodes(data);
    WriterStream& stream = *m_writer->streams.back();
    if (stream.lastArrival != WriterStream::SampleArrival::None)
        stream.checkDeadline({frame, data, receiver, announcement ? &announcement->qos : nullptr, m_thresholds},
                             m_writer->samples.add(momentOf(frame), data, m_typeResolver));
}

void DdsTracker::learnRosNodes(const rtps::Submessage& data)
{
    std::vector<std::string>& names = m_writer->owner->rosNodes;
    for (const rtps::ros::NodeInfo& node : rtps::ros::readNodes(data.payload)) {
        if (std::find(names.begin(), names.end(), node.name) == names.end())
            names.push_back(node.name);
        for (const rtps::Guid& guid : node.endpoints) {
            const auto known = m_state.endpointsByGuid.find(guid);
            (known == m_state.endpointsByGuid.end() ? m_pendingRosNodes[guid] : known->second->rosNode) = node.name;
        }
    }
}

[[gnu::noinline]] void DdsTracker::addAnnouncement(const FrameContext& frame, const rtps::Submessage& data,
                                                   const rtps::Receiver& receiver)
{
    using rtps::entity::BuiltInTopic;
    const Moment at = momentOf(frame);
    const BuiltInTopic role = rtps::entity::roleOf(data.writer.entity);
    const std::optional<rtps::Guid> subject =
        role == BuiltInTopic::Participants && !data.subject() ? data.writer : data.subject();
    const bool announces = data.announcement && data.content == rtps::Submessage::Content::Sample && !data.removes();
    if (!subject || (!announces && !data.removes()))
        return;
    if (role == BuiltInTopic::Participants) {
        TrackedParticipant& about = participant(subject->prefix, at);
        if (announces) {
            announce(about, frame, data, subject->prefix == receiver.source);
        } else if (!about.goodbye) {
            about.goodbye = at;
            about.track.add({Mark::Goodbye, at});
        }
    } else if ((role == BuiltInTopic::Writers || role == BuiltInTopic::Readers) &&
               rtps::entity::isUser(subject->entity)) {
        TrackedEndpoint& about = endpoint(*subject, role == BuiltInTopic::Writers, at);
        if (!announces) {
            about.removed = about.removed.value_or(at);
        } else if (!data.announcement->topic.empty() &&
                   (!about.announcement || (!data.cut && *about.announcement != *data.announcement))) {
            about.announcement = std::make_shared<rtps::Announcement>(*data.announcement);
            about.announced = at;
            if (const rtps::DiscoveryDatabase::DiscoveredEndpoint* listed = m_discoveryDatabase.endpoint(*subject))
                about.typeIds = listed->typeIds;
        }
    }
}

void DdsTracker::announce(TrackedParticipant& subject, const FrameContext& frame, const rtps::Submessage& data,
                          bool own)
{
    const rtps::Announcement& announcement = *data.announcement;
    const Moment at = momentOf(frame);
    const net::IpAddress& from = frame.flow().source.address;
    // An announcement that arrives just after the goodbye was only delayed.
    if (subject.goodbye && own && at.time - subject.goodbye->time > 500 * millisecond)
        restart(subject, at);
    if (own && subject.announcement && !data.cut && from != subject.announcedFrom &&
        announcement.discoveryUnicast != subject.announcement->discoveryUnicast &&
        !hasAddress(announcement, subject.announcedFrom) && !hasAddress(*subject.announcement, from) &&
        hasAddress(announcement, from)) {
        subject.collisions.add(subject.announced, at);
        subject.collidingHosts = std::minmax(from, subject.announcedFrom);
    }
    if (!subject.announcement || (own && !data.cut && *subject.announcement != announcement)) {
        subject.announcement = announcement;
        subject.announced = at;
        subject.announcedFrom = from;
        subject.vendor = announcement.vendor;
        // The snap length may have cut off the lease.
        if (data.cut && !announcement.lease)
            subject.announcement->lease = never;
    }
    if (!own)
        return;
    subject.track.add({Mark::Announced, at});
    subject.vlans.insert(frame.packet.vlan);
    if (frame.flow().destination.address.isMulticast())
        subject.multicastGroups.insert(frame.flow().destination);
}

void DdsTracker::restart(TrackedParticipant& subject, const Moment& at)
{
    subject.absences.push_back({std::exchange(subject.goodbye, std::nullopt).value_or(at).time, at.time});
    subject.announcement.reset();
    for (TrackedEndpoint& endpoint : m_state.endpoints) {
        if (endpoint.owner == &subject) {
            endpoint.restarted = !endpoint.streams.empty();
            endpoint.removed.reset();
        }
    }
}

void DdsTracker::addRow(const FrameContext& frame, const index::Row& row)
{
    if (m_sender && m_sender->last.row == frame.row && row.cutOff > 0)
        m_sender->truncated = true;
    if (frame.flowId >= m_state.flows.size())
        m_state.flows.resize(frame.flowId + 1);
    FlowTraffic& flow = m_state.flows[frame.flowId];
    if (flow.count++ == 0)
        flow = {frame.flow().destination, momentOf(frame), {}, 1};
    flow.last = momentOf(frame);
}

void DdsTracker::addIncomplete(const rtps::Submessage& data, const Moment& at)
{
    if (rtps::entity::isUser(data.writer.entity))
        streamOf(endpoint(data.writer, true, at)).addIncomplete(data.number, at);
}

bool DdsTracker::isRecovered(const net::IpAddress& source, const std::optional<rtps::Submessage>& data) const
{
    if (data) {
        const TrackedEndpoint* writer = m_state.endpoint(data->writer);
        return writer && std::any_of(writer->streams.begin(), writer->streams.end(),
                                     [&](const auto& stream) { return stream->complete.contains(data->number); });
    }
    bool repaired = false;
    for (const TrackedEndpoint& writer : m_state.endpoints) {
        const std::vector<net::IpAddress>& addresses = writer.owner->addresses;
        if (writer.streams.empty() || std::find(addresses.begin(), addresses.end(), source) == addresses.end())
            continue;
        const WriterStream& stream = *writer.streams.back();
        if (!stream.partial.empty() || stream.complete.ranges().size() > 1)
            return false;
        repaired = repaired || std::any_of(stream.readerProxies.begin(), stream.readerProxies.end(),
                                           [](const auto& entry) { return entry.second.repairs.count > 0; });
    }
    return repaired;
}

} // namespace reprowire::analysis::dds
