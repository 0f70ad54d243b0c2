#pragma once

#include "core/analysis/dds/writer_stream.h"

#include <deque>
#include <unordered_map>

namespace reprowire::analysis::dds {

struct TrackedParticipant {
    /// What a participant has sent to one other participant.
    struct Contact {
        Moment first{};
        /// It has acknowledged data from the other participant, so that data has arrived.
        bool confirms = false;
    };

    Nanoseconds lease() const { return announcement ? announcement->lease.value_or(100 * second) : never; }
    /// The time at which its lease ran out, if it then stayed silent until `end`.
    std::optional<Nanoseconds> expiry(Nanoseconds end) const
    {
        return seenOnWire && !goodbye && end - last.time > lease() ? std::optional(last.time + lease()) : std::nullopt;
    }
    /// The period from its first appearance to its goodbye, its expiry or `end`.
    Period life(Nanoseconds end) const { return {first.time, goodbye ? goodbye->time : expiry(end).value_or(end)}; }

    rtps::GuidPrefix prefix{};
    rtps::VendorId vendor = 0;
    Moment first{};
    Moment last{};
    /// False if it appears only in the messages of other participants.
    bool seenOnWire = false;
    std::optional<rtps::Announcement> announcement{};
    Moment announced{};
    net::IpAddress announcedFrom{};
    std::optional<Moment> goodbye{};
    /// The silences that outlasted its lease, and from which it came back.
    Evidence leaseExpiries{};
    /// The periods between an expiry or a goodbye and its return.
    std::vector<Period> absences{};
    std::vector<net::IpAddress> addresses{};
    /// The groups to which it sends its announcements.
    std::set<net::Endpoint> multicastGroups{};
    std::set<u16> vlans{};
    std::map<rtps::GuidPrefix, Contact> contacts{};
    Evidence collisions{};
    std::pair<net::IpAddress, net::IpAddress> collidingHosts{};
    /// Submessages that are encrypted or vendor-specific, and may hold samples.
    Evidence unreadable{};
    /// The snap length has cut one of its messages.
    bool truncated = false;
    /// The participant has acknowledged user data.
    bool receivesUserData = false;
    std::vector<std::string> rosNodes{};
    Track track{};
};

/// A user writer or reader.
struct TrackedEndpoint {
    Period life(Nanoseconds end) const
    {
        return {first.time, std::min(removed ? removed->time : end, owner->life(end).end)};
    }

    rtps::Guid guid{};
    bool isWriter = false;
    TrackedParticipant* owner = nullptr;
    Moment first{};
    /// It is null if the capture does not announce the endpoint.
    std::shared_ptr<const rtps::Announcement> announcement{};
    Moment announced{};
    std::optional<Moment> removed{};
    std::string rosNode{};
    /// A writer has one stream for each life of its participant. The last stream is the present one.
    std::vector<std::unique_ptr<WriterStream>> streams{};
    /// Its participant has come back after a goodbye, so the next submessage starts a new stream.
    bool restarted = false;
    /// It is null unless the endpoint is announced.
    const rtps::TypeIds* typeIds = nullptr;
    SampleContents samples{};
};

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
};

} // namespace reprowire::analysis::dds
