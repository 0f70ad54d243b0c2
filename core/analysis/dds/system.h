#pragma once

#include "core/analysis/dds/stream.h"

#include <deque>
#include <unordered_map>

namespace reprowire::analysis::dds {

struct Participant {
    /// What it has sent to one other.
    struct Contact {
        Moment first{};
        /// It has acknowledged data from the other, which has therefore arrived.
        bool confirms = false;
    };

    Nanoseconds lease() const { return said ? said->lease.value_or(100 * second) : never; }
    /// When its peers gave it up, if that was before `end` and for good.
    std::optional<Nanoseconds> expiry(Nanoseconds end) const
    {
        return heard && !goodbye && end - last.time > lease() ? std::optional(last.time + lease()) : std::nullopt;
    }
    /// From its first sign to its goodbye, its expiry or `end`.
    Period life(Nanoseconds end) const { return {first.time, goodbye ? goodbye->time : expiry(end).value_or(end)}; }

    rtps::GuidPrefix prefix{};
    rtps::VendorId vendor = 0;
    Moment first{};
    Moment last{};
    /// False if it is known only from what others say.
    bool heard = false;
    std::optional<rtps::Announcement> said{};
    Moment announced{};
    net::IpAddress announcedFrom{};
    std::optional<Moment> goodbye{};
    /// Silences past its lease, and absences after a goodbye, from which it came back.
    Evidence silences{};
    std::vector<Period> absences{};
    std::vector<net::IpAddress> addresses{};
    /// Where its announcements go.
    std::set<net::Endpoint> groups{};
    std::set<u16> vlans{};
    std::map<rtps::GuidPrefix, Contact> contacts{};
    Evidence collisions{};
    std::pair<net::IpAddress, net::IpAddress> collidingHosts{};
    /// Encrypted, or in a vendor's own submessages.
    Evidence hidden{};
    bool cut = false;
    /// It has acknowledged user data.
    bool receives = false;
    std::vector<std::string> nodes{};
    Track track{};
};

/// A user writer or reader.
struct Endpoint {
    Period life(Nanoseconds end) const
    {
        return {first.time, std::min(removed ? removed->time : end, owner->life(end).end)};
    }

    rtps::Guid guid{};
    bool isWriter = false;
    Participant* owner = nullptr;
    Moment first{};
    /// Null if the capture does not announce it.
    std::shared_ptr<const rtps::Announcement> said{};
    Moment announced{};
    std::optional<Moment> removed{};
    /// The ROS 2 node that has it.
    std::string node{};
    /// One for each life of its participant; the last is the present one.
    std::vector<std::unique_ptr<Stream>> streams{};
    bool reborn = false;
    /// Null unless it is announced.
    const rtps::TypeIds* typeIds = nullptr;
    Samples samples{};
};

/// Unicast RTPS traffic of one flow.
struct Delivery {
    net::Endpoint destination{};
    Moment first{};
    Moment last{};
    u64 count = 0;
};

/// All that is known of DDS in a capture, each list in order of appearance.
struct System {
    const Participant* participant(const rtps::GuidPrefix& prefix) const
    {
        const auto found = participantsByPrefix.find(prefix);
        return found == participantsByPrefix.end() ? nullptr : found->second;
    }
    const Endpoint* endpoint(const rtps::Guid& guid) const
    {
        const auto found = endpointsByGuid.find(guid);
        return found == endpointsByGuid.end() ? nullptr : found->second;
    }

    std::deque<Participant> participants;
    std::deque<Endpoint> endpoints;
    std::unordered_map<rtps::GuidPrefix, Participant*, net::Hash> participantsByPrefix;
    std::unordered_map<rtps::Guid, Endpoint*, net::Hash> endpointsByGuid;
    /// By flow.
    std::vector<Delivery> deliveries;
};

} // namespace reprowire::analysis::dds
