#pragma once

#include "core/analysis/evidence.h"
#include "core/rtps/qos_matching.h"
#include "core/util/range_set.h"

#include <deque>
#include <memory>
#include <optional>
#include <variant>

/// What the analysis has established about a system, as typed values. The reports, the System view and the scenario
/// generator all read these records. Their only translated text is the difference of two types.
namespace reprowire::analysis {

using LaneId = u32;

struct EndpointRecord;
struct MemberRecord;
struct ServiceRecord;

/// A figure is absent if the stream has too few messages for it.
struct StreamFigures {
    u64 count = 0;
    u64 payloadBytes = 0;
    /// Messages per second.
    std::optional<double> rate{};
    /// Payload bytes per second.
    std::optional<double> bandwidth{};
    /// The median interval.
    std::optional<Nanoseconds> cycle{};
    std::optional<Nanoseconds> jitter{};
    std::optional<Nanoseconds> longestPause{};
};

/// Sequence numbers for a DDS writer, and session ids for a SOME/IP event. Only DDS has repairs.
struct Losses {
    RangeSet lost{};
    RangeSet repaired{};
    std::optional<Nanoseconds> medianRepairDelay{};
    std::optional<Nanoseconds> longestRepairDelay{};
};

struct CallFigures {
    u64 answered = 0;
    u64 failed = 0;
    u64 unanswered = 0;
    std::optional<Nanoseconds> medianResponseTime{};
    std::optional<Nanoseconds> responseTime95{};
    std::optional<Nanoseconds> responseTime99{};
    std::optional<Nanoseconds> longestResponseTime{};
};

/// The samples of a writer, the calls of a method, or the messages of an event to one destination.
struct StreamRecord {
    enum class Kind : u8 { Writer, Method, Event };

    Kind kind = Kind::Writer;
    /// Exactly one of `writer` and `member` is set.
    const EndpointRecord* writer = nullptr;
    const MemberRecord* member = nullptr;
    /// Only an event has a destination.
    net::Endpoint destination{};
    LaneId lane = 0;
    StreamFigures figures{};
    /// The median time from a sample's source timestamp to its capture.
    std::optional<Nanoseconds> latency{};
    Losses losses{};
    /// A method has these, and so has the writer of a ROS 2 client.
    std::optional<CallFigures> calls{};
};

/// How a host appears on the link layer.
struct LinkAddresses {
    std::set<u64> macs{};
    /// 0 stands for untagged frames.
    std::set<u16> vlans{};
};

struct ParticipantRecord {
    enum class End : u8 { Alive, Goodbye, LeaseExpired };
    /// A handshake of DDS Security. It has succeeded if keys or encrypted messages follow.
    struct Handshake {
        rtps::GuidPrefix peer{};
        bool hasSucceeded = false;
    };

    rtps::GuidPrefix prefix{};
    rtps::VendorId vendor = 0;
    std::optional<rtps::Announcement> announcement{};
    /// Its first ROS 2 node, its name or its vendor's name, in that order of choice. The label is printable.
    std::string label{};
    /// Counts from 1 among the participants that have the same label and host.
    int ordinal = 1;
    std::vector<std::string> rosNodes{};
    /// The addresses that it sends from.
    std::vector<net::IpAddress> addresses{};
    LinkAddresses link{};
    std::optional<u32> domain{};
    std::optional<Nanoseconds> lease{};
    std::vector<Handshake> handshakes{};
    End end = End::Alive;
    /// For a participant that is alive, this is the time of its last message.
    Nanoseconds endTime = 0;
    LaneId lane = 0;
};

/// The samples of one writer that have the same key.
struct InstanceRecord {
    /// The key hash as the writer computes it. Another stack may use `otherHash` for the same key.
    rtps::Guid hash{};
    std::optional<rtps::Guid> otherHash{};
    /// The key's values as printable text. It is empty while the type is unknown.
    std::string key{};
    u64 samples = 0;
    u64 disposals = 0;
    u64 unregistrations = 0;
    /// The flags of PID_STATUS_INFO since the last sample with data.
    u32 status = 0;
    Moment last{};
};

/// A writer and a reader on the same topic that may have existed at the same time. See `dds/pairs.h`.
struct PairRecord {
    /// False if the pair is known only from its traffic.
    bool isAnnounced() const;
    /// False also if the snap length has cut an announcement, because a policy may then have any value.
    bool hasKnownPolicies() const;
    bool writerRefuses() const;
    bool readerRefuses() const;
    bool isMatched() const { return !writerRefuses() && !readerRefuses(); }
    /// The ids of the rules that the pair breaks. A stack's own rule counts only if it prevents the match.
    std::vector<std::string_view> reasons() const;

    const EndpointRecord* writer = nullptr;
    const EndpointRecord* reader = nullptr;
    std::vector<rtps::QosConflict> conflicts{};
    /// The first difference between the two types. It is null if they are equal or unknown.
    const std::string* typeDifference = nullptr;
    Losses losses{};
};

/// A user writer or reader.
struct EndpointRecord {
    /// The endpoint must be announced.
    rtps::EndpointQos qos() const;

    rtps::Guid guid{};
    bool isWriter = false;
    const ParticipantRecord* participant = nullptr;
    /// It is null if the capture lacks the announcement.
    std::shared_ptr<const rtps::Announcement> announcement{};
    /// See `rtps::EndpointQos`.
    std::size_t minimalType = 0;
    std::string rosNode{};
    std::optional<Nanoseconds> removed{};
    /// Its first announcement, or else its first message.
    Moment first{};
    /// Its announcement was an answer to Discover.
    bool isFoundByDiscover = false;
    /// The capture itself has nothing from its participant.
    bool isOnlyInDiscover = false;
    /// Its participant has not answered Discover, or Discover has not run.
    bool isMissingInDiscover = false;
    /// The longest period in which it may have existed. That is longer than the capture shows, if it starts late.
    Period possibleLife{};

    // Only a writer has the members below.
    /// The stored pairs. With `hasGroupedPairs`, there are more; see `dds::forEachPair`.
    std::vector<const PairRecord*> pairs{};
    bool hasGroupedPairs = false;
    /// One lane for each life of its participant.
    std::vector<LaneId> lanes{};
    const StreamRecord* stream = nullptr;
    /// The file and line that define the type of its samples. The text is empty if the capture defines the type.
    std::optional<std::string> typeOrigin{};
    /// Only the first instances are listed.
    std::vector<InstanceRecord> instances{};
    std::size_t instanceCount = 0;
    /// Counting stopped at its limit, so there may be more instances.
    bool instanceLimitReached = false;
};

struct TopicRecord {
    const EndpointRecord& firstEndpoint() const { return *(writers.empty() ? readers : writers).front(); }

    std::optional<u32> domain{};
    /// One record with an empty name gathers the writers that the capture does not announce.
    std::string name{};
    std::vector<const EndpointRecord*> writers{};
    std::vector<const EndpointRecord*> readers{};
    /// It has pairs that conflict, and no pair that matches.
    bool hasOnlyMismatches = false;
};

/// An address, a port and a transport, as in an SD endpoint option.
struct TransportEndpoint {
    net::Endpoint endpoint{};
    net::Transport transport = net::Transport::None;

    std::string text() const { return (transport == net::Transport::Tcp ? "TCP " : "UDP ") + endpoint.text(); }
    auto operator<=>(const TransportEndpoint&) const = default;
};

/// A host that takes part in SOME/IP.
struct HostRecord {
    net::IpAddress address{};
    u64 reboots = 0;
    /// A host has a lane only if it has rebooted.
    std::optional<LaneId> lane{};
    LinkAddresses link{};
    /// If several addresses belong to one ECU, the record of the first of them; otherwise null.
    const HostRecord* ecu = nullptr;
};

/// A method or an event of a service at one endpoint.
struct MemberRecord {
    u16 service = 0;
    /// It is absent if no Offer names the endpoint.
    std::optional<u16> instance{};
    u16 id = 0;
    bool isEvent = false;
    TransportEndpoint server{};
    /// It is null for a member that is known only from incomplete messages.
    const ServiceRecord* owner = nullptr;
    /// A method has one stream, and an event has one for each destination.
    std::vector<const StreamRecord*> streams{};
    /// The lane of the calls, also if a sender wrongly calls the id of an event.
    std::optional<LaneId> callLane{};
};

struct EventgroupRecord;

struct SubscriberRecord {
    enum class State : u8 { Subscribed, Unsubscribed, Refused, NotAnswered, Ended, Expired };

    const EventgroupRecord* eventgroup = nullptr;
    net::IpAddress host{};
    State state = State::NotAnswered;
    std::vector<TransportEndpoint> endpoints{};
    std::optional<net::Endpoint> multicast{};
    u64 refusals = 0;
    LaneId lane = 0;
    /// The capture has the first Subscribe, and not only renewals.
    bool beginsInCapture = false;
};

struct EventgroupRecord {
    const ServiceRecord* service = nullptr;
    u16 id = 0;
    std::vector<const SubscriberRecord*> subscribers{};
};

/// A service instance that SD names, or a service that has traffic at an endpoint which no Offer names.
struct ServiceRecord {
    enum class State : u8 { NotOffered, Offered, Stopped, Expired };

    u16 id = 0;
    /// It is absent if only the traffic shows the service.
    std::optional<u16> instance{};
    net::IpAddress host{};
    /// Without SD, this is the interface version in the headers.
    u8 major = 0;
    /// Only an Offer gives the minor version and the TTL. A TTL that lasts until the next reboot is `never`.
    std::optional<u32> minor{};
    std::optional<Nanoseconds> ttl{};
    std::vector<TransportEndpoint> endpoints{};
    State state = State::NotOffered;
    /// The lane of its Offers.
    std::optional<LaneId> lane{};
    std::vector<const EventgroupRecord*> eventgroups{};
    std::vector<const MemberRecord*> members{};
};

/// What a client asks for in a FindService entry. Each id and version may be a wildcard.
struct FindKey {
    net::IpAddress client{};
    u16 service = 0;
    u16 instance = 0;
    u8 major = 0;
    u32 minor = 0;

    auto operator<=>(const FindKey&) const = default;
};

struct FindRecord {
    FindKey wanted{};
    u64 count = 0;
    bool found = false;
    /// If nothing is found, this is the offered instance of the service that comes closest. It may be null.
    const ServiceRecord* closest = nullptr;
    LaneId lane = 0;
};

/// Records point to each other, so the lists are deques and cannot be copied.
struct SystemRecords {
    SystemRecords() = default;
    SystemRecords(const SystemRecords&) = delete;
    SystemRecords& operator=(const SystemRecords&) = delete;

    std::deque<ParticipantRecord> participants;
    std::deque<EndpointRecord> endpoints;
    /// Sorted by domain and name.
    std::deque<TopicRecord> topics;
    /// See `EndpointRecord::pairs`.
    std::deque<PairRecord> pairs;
    std::deque<std::string> typeDifferences;

    std::deque<HostRecord> hosts;
    std::deque<ServiceRecord> services;
    std::deque<EventgroupRecord> eventgroups;
    std::deque<SubscriberRecord> subscribers;
    std::deque<MemberRecord> members;
    std::deque<FindRecord> finds;

    std::deque<StreamRecord> streams;
};

/// Points to any one record, or to none. It is valid while its `AnalysisResult`, or a copy of that, exists.
using RecordRef =
    std::variant<std::monostate, const ParticipantRecord*, const TopicRecord*, const EndpointRecord*, const PairRecord*,
                 const InstanceRecord*, const HostRecord*, const ServiceRecord*, const EventgroupRecord*,
                 const SubscriberRecord*, const MemberRecord*, const FindRecord*, const StreamRecord*>;

/// Returns null if the record is of another type.
template <class Record>
const Record* recordAs(const RecordRef& record)
{
    const auto* found = std::get_if<const Record*>(&record);
    return found ? *found : nullptr;
}

/// The method or event that a member record or a stream belongs to; null for other records.
const MemberRecord* memberOf(const RecordRef& record);

/// The service that a SOME/IP record belongs to; null for hosts, Finds and the records of DDS.
const ServiceRecord* serviceOf(const RecordRef& record);

/// A record's key is made of its ids alone, so it is the same in every language and while the capture grows. The key of
/// a DDS instance is unique only within its writer.
std::string keyOf(const RecordRef& record);
std::string domainKey(std::optional<u32> domain);
std::string hostKey(const net::IpAddress& address);
/// `first` is the `HostRecord::ecu` of the ECU's addresses.
std::string ecuKey(const HostRecord& first);
/// The first ROS 2 node of a participant, and an empty name, have the key of the participant.
std::string rosNodeKey(const ParticipantRecord& participant, const std::string& node);
/// The key of the ROS 2 service or action that the topic is a part of, or else the key of the topic.
std::string interfaceKey(const TopicRecord& topic);
std::string memberKey(u16 service, u16 member, const TransportEndpoint& server);

} // namespace reprowire::analysis
