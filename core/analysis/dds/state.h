#pragma once

#include "core/analysis/dds/ros_services.h"
#include "core/analysis/dds/writer_stream.h"
#include "core/rtps/security.h"

#include <deque>
#include <unordered_map>

namespace reprowire::analysis::dds {

/// One participant's part in the discovery of one kind of endpoint, writers or readers, with one other participant.
struct EndpointExchange {
    /// How many of the other's announcements it had acknowledged with its first ACKNACK, and with its latest one.
    std::optional<i64> firstAcknowledged{};
    i64 acknowledged = 0;
    Moment lastProgress{};
    /// Its ACKNACKs and NACK_FRAGs that ask for the other's announcements, since `lastProgress`.
    Repetition requests{};
    /// The last number in its own HEARTBEATs, and those HEARTBEATs since the other last made progress.
    i64 offered = 0;
    Repetition heartbeats{};
};

/// How far a participant's announcements of writers, or those of readers, are known to go.
struct AnnouncementHistory {
    i64 last = 0;
    /// When the first of them became known.
    Nanoseconds since = never;
};

struct TrackedEndpoint;

struct TrackedParticipant {
    /// What a participant has sent to one other participant.
    struct Contact {
        Moment first{};
        /// It has acknowledged data from the other participant, so that data has arrived.
        bool confirms = false;
        /// It has sent user traffic to the other participant, so it knows one of the other's endpoints.
        bool knowsEndpoint = false;
        EndpointExchange writers{};
        EndpointExchange readers{};
        /// The ACKNACKs that ask for the other's endpoints from the start, although it has acknowledged them before.
        Repetition rediscoveryRequests{};
        /// The messages of the authentication handshake.
        Repetition handshakes{};
        rtps::HandshakeMessage::Stage handshakeStage{};
        /// It has sent the other participant something encrypted, so the handshake has succeeded.
        bool hasKeys = false;
    };

    /// The time at which its lease ran out, if it then stayed silent until `end`.
    std::optional<Nanoseconds> expiry(Nanoseconds end) const
    {
        return seenOnWire && !goodbye && end - last.time > lease ? std::optional(last.time + lease) : std::nullopt;
    }
    /// The period from its first appearance to its goodbye, its expiry or `end`.
    Period life(Nanoseconds end) const { return {first.time, goodbye ? goodbye->time : expiry(end).value_or(end)}; }

    // Every message uses the members up to `contacts`, so they lie together in memory.
    rtps::GuidPrefix prefix{};
    rtps::VendorId vendor = 0;
    /// False if it appears only in the messages of other participants.
    bool seenOnWire = false;
    /// The participant has acknowledged user data.
    bool receivesUserData = false;
    Moment last{};
    /// It is `never` while the participant is not announced.
    Nanoseconds lease = never;
    std::vector<net::IpAddress> addresses{};
    std::map<rtps::GuidPrefix, Contact> contacts{};
    Moment first{};
    std::optional<rtps::Announcement> announcement{};
    Moment announced{};
    net::IpAddress announcedFrom{};
    std::optional<Moment> goodbye{};
    /// The silences that outlasted its lease, and from which it came back.
    Evidence leaseExpiries{};
    /// The periods between an expiry or a goodbye and its return.
    std::vector<Period> absences{};
    /// The groups to which it sends its announcements.
    std::set<net::Endpoint> multicastGroups{};
    /// Its latest announcement by multicast, and the two intervals before that.
    Moment lastMulticast{};
    std::array<Nanoseconds, 2> multicastIntervals{};
    std::set<u16> vlans{};
    /// The least difference between capture time and the timestamps of its discovery data. Since resent data has an
    /// old timestamp, this is the best estimate of how far its clock is behind that of the capture.
    std::optional<Nanoseconds> clockLag{};
    /// When it last asserted the liveliness of its writers.
    Moment lastAssertion{};
    AnnouncementHistory writers{};
    AnnouncementHistory readers{};
    Evidence collisions{};
    std::pair<net::IpAddress, net::IpAddress> collidingHosts{};
    /// Submessages that are encrypted or vendor-specific, and may hold samples.
    Evidence unreadable{};
    /// The snap length has cut one of its messages.
    bool truncated = false;
    /// It has announced itself to Discover.
    bool answeredDiscover = false;
    /// Only Discover has its announcement. The capture may miss the messages that renew its lease, so `lease` is
    /// `never`.
    bool isFoundByDiscover = false;
    std::vector<std::string> rosNodes{};
    std::vector<TrackedEndpoint*> endpoints{};
    Track track{};
};

/// A user writer or reader.
struct TrackedEndpoint {
    Period life(Nanoseconds end) const
    {
        return {first.time, std::min(removed ? removed->time : end, owner->life(end).end)};
    }

    /// With MANUAL_BY_PARTICIPANT, any assertion of the participant counts.
    std::optional<Moment> latestAssertion() const
    {
        constexpr u32 manualByParticipant = 1;
        const bool byParticipant =
            announcement->qos.liveliness && announcement->qos.liveliness->kind == manualByParticipant;
        return lastAssertion && byParticipant ? owner->lastAssertion : lastAssertion;
    }

    // Every sample uses the members up to `samples`, so they lie together in memory.
    rtps::Guid guid{};
    bool isWriter = false;
    bool hasManualLiveliness = false;
    bool hasDeadline = false;
    /// Its samples list the ROS 2 nodes of its participant.
    bool listsRosNodes = false;
    /// The last of `streams`. It is null if the next submessage starts a new one, as it does when the participant has
    /// come back after a goodbye.
    WriterStream* presentStream = nullptr;
    /// It is null if the capture does not announce the endpoint.
    std::shared_ptr<const rtps::Announcement> announcement{};
    /// These two are set for the writers of a ROS 2 service.
    RosCalls* calls = nullptr;
    RosReplies* replies = nullptr;
    SampleContents samples{};
    TrackedParticipant* owner = nullptr;
    Moment first{};
    Moment announced{};
    /// The first announcement, and its sequence number. The number is 0 if another participant has relayed it.
    Moment firstAnnounced{};
    i64 announcementNumber = 0;
    /// The source timestamp of the first announcement, unless another participant has relayed it.
    std::optional<Nanoseconds> announcementStamp{};
    std::optional<Moment> removed{};
    std::string rosNode{};
    /// A writer has one stream for each life of its participant.
    std::vector<std::unique_ptr<WriterStream>> streams{};
    /// It is null unless the endpoint is announced.
    const rtps::TypeIds* typeIds = nullptr;
    /// These two are kept only for a writer with manual liveliness.
    std::optional<Moment> lastAssertion{};
    Evidence livelinessLapses{};
    /// Discover has fetched its announcement, so the endpoint may be much older than that.
    bool isFoundByDiscover = false;
};

/// A tenth is allowed for delays between the writer and the capture.
inline bool outlastsLease(Nanoseconds pause, Nanoseconds lease)
{
    return pause - pause / 10 > lease;
}

/// The RTPS messages of one flow.
struct FlowTraffic {
    net::Endpoint destination{};
    Moment first{};
    Moment last{};
    u64 count = 0;
};

/// All that the tracker knows about DDS in a capture. Each list is in order of appearance.
struct DdsState {
    const TrackedParticipant* participant(const rtps::GuidPrefix& prefix) const
    {
        const auto found = participantsByPrefix.find(prefix);
        return found == participantsByPrefix.end() ? nullptr : found->second;
    }
    const TrackedEndpoint* endpoint(const rtps::Guid& guid) const
    {
        const auto found = endpointsByGuid.find(guid);
        return found == endpointsByGuid.end() ? nullptr : found->second;
    }

    std::deque<TrackedParticipant> participants;
    std::deque<TrackedEndpoint> endpoints;
    std::unordered_map<rtps::GuidPrefix, TrackedParticipant*, net::Hash> participantsByPrefix;
    std::unordered_map<rtps::Guid, TrackedEndpoint*, net::Hash> endpointsByGuid;
    /// The index is the flow id.
    std::vector<FlowTraffic> flows;
    RosServices rosServices;
};

} // namespace reprowire::analysis::dds
