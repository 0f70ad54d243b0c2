// The part of `DdsTracker` that learns participants, endpoints and ROS 2 nodes from their announcements.

#include "core/analysis/dds/tracker.h"
#include "core/analysis/discover_traffic.h"
#include "core/rtps/ros.h"

namespace reprowire::analysis::dds {
namespace {

bool hasAddress(const rtps::Announcement& announcement, const net::IpAddress& address)
{
    return std::any_of(announcement.discoveryUnicast.begin(), announcement.discoveryUnicast.end(),
                       [&](const rtps::Locator& locator) {
                           const std::optional<net::Endpoint> endpoint = locator.endpoint(announcement.vendor);
                           return endpoint && endpoint->address == address;
                       });
}

/// Fast DDS answers a participant on its own host over loopback, whatever address it has on the network.
net::IpAddress ownAddressOf(const rtps::Announcement& announcement, const net::IpAddress& source)
{
    if (!source.isLoopback() || hasAddress(announcement, source))
        return source;
    for (const rtps::Locator& locator : announcement.discoveryUnicast) {
        if (const std::optional<net::Endpoint> endpoint = locator.endpoint(announcement.vendor))
            return endpoint->address;
    }
    return source;
}

} // namespace

[[gnu::noinline]] void DdsTracker::learnRosNodes(const rtps::Submessage& data)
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
    // A Discovery Server passes the announcements of Discover on to its clients.
    if (!subject || isOfDiscover(subject->prefix) || (!announces && !data.removes()))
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
            announce(about, at, data, receiver);
        }
    }
}

[[gnu::noinline]] void DdsTracker::addDiscovered(const FrameContext& frame, const rtps::Submessage& data,
                                                 const rtps::Receiver& receiver)
{
    if (!data.valid || !data.addressed || !data.isData() || isOfDiscover(receiver.source))
        return;
    if (rtps::entity::isUser(data.writer.entity)) {
        const auto writer = m_state.endpointsByGuid.find(data.writer);
        const bool isWhole = data.kind == rtps::Kind::Data || data.payload.size() >= data.fragments.sampleSize;
        if (writer != m_state.endpointsByGuid.end() && writer->second->listsRosNodes && isWhole) {
            m_writer = writer->second;
            learnRosNodes(data);
        }
        return;
    }
    const std::optional<rtps::Guid> subject = data.subject();
    if (!subject || isOfDiscover(subject->prefix) || data.cut)
        return;
    if (data.writer.entity != rtps::entity::participantWriter || data.removes()) {
        const TrackedEndpoint* known = m_state.endpoint(*subject);
        const bool wasAnnounced = known && known->announcement;
        addAnnouncement(frame, data, receiver);
        if (const auto now = m_state.endpointsByGuid.find(*subject);
            !wasAnnounced && now != m_state.endpointsByGuid.end())
            now->second->isFoundByDiscover = true;
        return;
    }
    if (!data.announcement || data.content != rtps::Submessage::Content::Sample)
        return;
    TrackedParticipant& about = participant(subject->prefix, momentOf(frame));
    about.answeredDiscover = true;
    if (about.announcement)
        return;
    about.isFoundByDiscover = true;
    about.announcement = *data.announcement;
    about.announced = momentOf(frame);
    about.vendor = data.announcement->vendor;
    if (about.addresses.empty() && subject->prefix == receiver.source)
        about.addresses.push_back(ownAddressOf(*data.announcement, frame.flow().source.address));
    about.announcedFrom = about.addresses.empty() ? frame.flow().source.address : about.addresses.front();
}

void DdsTracker::announce(TrackedEndpoint& subject, const Moment& at, const rtps::Submessage& data,
                          const rtps::Receiver& receiver)
{
    const auto announcement = std::make_shared<rtps::Announcement>(*data.announcement);
    announcement->isCut = data.cut;
    if (!subject.announcement) {
        subject.firstAnnounced = at;
        subject.announcementNumber = data.writer.prefix == subject.guid.prefix ? data.number : 0;
        subject.announcementStamp = subject.announcementNumber > 0 ? receiver.timestamp : std::nullopt;
    }
    if (!subject.announcement && subject.isWriter) {
        subject.calls = m_state.rosServices.addRequestWriter(announcement->topic);
        subject.replies = m_state.rosServices.addReplyWriter(announcement->topic, subject.guid, at.time);
    }
    subject.announcement = announcement;
    subject.hasManualLiveliness =
        subject.isWriter && announcement->qos.liveliness && announcement->qos.liveliness->kind != 0;
    subject.hasDeadline = announcement->qos.deadline.value_or(never) != never;
    subject.listsRosNodes = announcement->topic == rtps::ros::graphTopic;
    subject.announced = at;
    if (const rtps::DiscoveryDatabase::DiscoveredEndpoint* listed = m_discoveryDatabase.endpoint(subject.guid))
        subject.typeIds = listed->typeIds;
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
    if (std::exchange(subject.isFoundByDiscover, false))
        subject.announcement.reset();
    if (own && subject.announcement && !data.cut && from != subject.announcedFrom &&
        announcement.discoveryUnicast != subject.announcement->discoveryUnicast &&
        !hasAddress(announcement, subject.announcedFrom) && !hasAddress(*subject.announcement, from) &&
        hasAddress(announcement, from)) {
        subject.collisions.add(subject.announced, at);
        subject.collidingHosts = std::minmax(from, subject.announcedFrom);
    }
    if (!subject.announcement || (own && !data.cut && *subject.announcement != announcement)) {
        subject.announcement = announcement;
        subject.announcement->isCut = data.cut;
        subject.announced = at;
        subject.announcedFrom = from;
        subject.vendor = announcement.vendor;
        // The snap length may have cut off the lease.
        if (data.cut && !announcement.lease)
            subject.announcement->lease = never;
        subject.lease = subject.announcement->lease.value_or(100 * second);
    }
    if (!own)
        return;
    subject.track.add({Mark::Announced, at});
    subject.vlans.insert(frame.packet.vlan);
    if (!frame.flow().destination.address.isMulticast())
        return;
    // One announcement may go to several groups or interfaces.
    if (const Nanoseconds interval = at.time - subject.lastMulticast.time;
        !subject.multicastGroups.empty() && interval > 20 * millisecond)
        subject.multicastIntervals = {interval, subject.multicastIntervals[0]};
    subject.lastMulticast = at;
    subject.multicastGroups.insert(frame.flow().destination);
}

void DdsTracker::restart(TrackedParticipant& subject, const Moment& at)
{
    subject.absences.push_back({std::exchange(subject.goodbye, std::nullopt).value_or(at).time, at.time});
    subject.announcement.reset();
    subject.lease = never;
    for (TrackedEndpoint* endpoint : subject.endpoints) {
        endpoint->presentStream = nullptr;
        endpoint->removed.reset();
        endpoint->lastAssertion.reset();
    }
}

} // namespace reprowire::analysis::dds
