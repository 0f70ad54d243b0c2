#pragma once

#include "core/analysis/records.h"
#include "core/index/snapshot.h"

namespace reprowire::analysis {

/// Names records and times for people, in their language and with the names that they have given. Every name is
/// printable.
struct DisplayNames {
    std::string host(const net::IpAddress& address) const { return settings.host(address); }
    /// "1.234 s", counted from the first frame.
    std::string time(Nanoseconds time) const;

    /// "camera on 192.0.2.1"
    std::string participant(const ParticipantRecord& participant) const;
    /// The ROS 2 node that owns the endpoint, or else its participant.
    std::string owner(const EndpointRecord& endpoint) const;
    /// The endpoint's topic, under its ROS 2 name if it has one.
    static std::string topic(const EndpointRecord& endpoint);
    static std::string topic(const std::string& name);
    /// The key of a DDS instance, or else its key hash.
    static std::string instance(const InstanceRecord& instance);
    /// See `EndpointRecord::typeOrigin`.
    static std::string typeOrigin(const std::string& origin);

    /// "Climate 0x1234.0x0001"
    std::string service(u16 id, std::optional<u16> instance) const;
    std::string service(const ServiceRecord& record) const { return service(record.id, record.instance); }
    /// "0x1234.0x0001 method 0x0001"
    std::string member(const MemberRecord& member) const;
    std::string eventgroup(const EventgroupRecord& group) const;
    /// "0x1234.0x0001 v2"
    std::string wanted(const FindKey& find) const;

    /// The topic, participant, service or host that a record is about. It is empty for no record.
    std::string of(const RecordRef& record) const;

    const index::DecodeSettings& settings;
    /// The time of the first frame.
    Nanoseconds origin = 0;
};

/// Joins the first few parts and counts the others: "a, b, c, d, e and 2 more".
std::string listed(const std::vector<std::string>& parts);
/// "once", "twice", "5 times"
std::string times(u64 count);

} // namespace reprowire::analysis
