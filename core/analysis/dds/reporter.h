#pragma once

#include "core/analysis/dds/routes.h"
#include "core/analysis/report_builder.h"

namespace reprowire::analysis::dds {

/// What the DDS checks share: the tracker's state, and the record of each participant and endpoint in it.
class DdsReporter {
public:
    DdsReporter(const DdsState& tracked, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& into);

    const ParticipantRecord& recordOf(const TrackedParticipant& participant) const
    {
        return *m_participants.at(&participant);
    }
    EndpointRecord& recordOf(const TrackedEndpoint& endpoint) { return *m_endpoints.at(&endpoint); }
    Period lifeOf(const TrackedEndpoint& endpoint) const { return endpoint.life(builder.end()); }
    /// See `PairRecord::typeDifference`.
    const std::string* typeDifference(const TrackedEndpoint& writer, const TrackedEndpoint& reader);

    const RouteIndex& routesOf(const WriterStream& stream)
    {
        return m_routes.try_emplace(&stream, stream).first->second;
    }
    /// The RTPS flows to these addresses, in order of appearance.
    std::set<const FlowTraffic*> flowsTo(const std::vector<net::Endpoint>& destinations);

    const DdsState& state;
    ReportBuilder& builder;
    /// The key of the finding `rtps.written_before_match`, by the client's request writer.
    std::map<const TrackedEndpoint*, std::string> earlyReplies;
    /// The repairs that came right after a match. They are reported together.
    struct EarlyRepair {
        const PairRecord* pair = nullptr;
        Evidence evidence{};
        Nanoseconds wait = 0;
    };
    std::vector<EarlyRepair> earlyRepairs;
    /// The participants that fail to learn another's endpoints, if a delivery already shows that. The learner is first.
    std::set<std::pair<const TrackedParticipant*, const TrackedParticipant*>> accountedExchanges;

private:
    void addParticipantRecords();
    void addEndpointRecords();

    const rtps::DiscoveryDatabase& m_discoveryDatabase;
    std::unordered_map<const TrackedParticipant*, const ParticipantRecord*> m_participants;
    std::unordered_map<const TrackedEndpoint*, EndpointRecord*> m_endpoints;
    /// These two are filled on first use.
    std::unordered_map<const WriterStream*, RouteIndex> m_routes;
    std::multimap<net::Endpoint, const FlowTraffic*> m_flows;
    using TypeKey = std::pair<std::string_view, const rtps::TypeIds*>;
    std::map<std::pair<TypeKey, TypeKey>, const std::string*> m_differences;
};

/// The locators that are IP addresses with a port.
std::vector<net::Endpoint> addressesOf(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor);
/// Null if `from` has never addressed `to`.
const TrackedParticipant::Contact* contactOf(const TrackedParticipant& from, const TrackedParticipant& to);
/// Whether the capture has unicast from an address of one participant to an address of the other.
bool seesUnicast(const Coverage& coverage, const TrackedParticipant& from, const TrackedParticipant& to);
/// Whether the participant is a Discovery Server of Fast DDS, or a client of one.
bool usesDiscoveryServer(const TrackedParticipant& participant);
/// Since Iron, ROS 2 announces "typehash=RIHS01_…;" in USER_DATA. The result is empty without it.
std::string_view typeHashOf(const rtps::Announcement& announcement);
/// Whether the participant is a client of a Discovery Server, and the capture would not show it renewing its lease.
bool renewsLeaseUnseen(const DdsState& state, const TrackedParticipant& participant);
/// The spans of a lane: `life` without the absences.
std::vector<Period> spansOf(Period life, const std::vector<Period>& absences);

/// Adds the records, lanes and findings of DDS.
void report(const DdsState& state, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& builder);
void checkParticipants(DdsReporter& reporter);
void reportTopics(DdsReporter& reporter);
/// Adds the type and the instances of a writer's samples to its record, and reports samples that do not fit the type.
void reportSampleContents(DdsReporter& reporter, const TrackedEndpoint& writer);
/// Reports topic names that are nearly equal. Each endpoint stands for a topic that has no endpoint of the other kind.
void checkNearMisses(DdsReporter& reporter, const std::vector<const TrackedEndpoint*>& writers,
                     const std::vector<const TrackedEndpoint*>& readers);
void checkDiscovery(DdsReporter& reporter);
/// Checks the locators of an announced participant, and adds those that work to the announced endpoints.
void checkLocators(DdsReporter& reporter, const TrackedParticipant& owner);
/// The id by which Fast DDS decides to use shared memory, which is the first four bytes of the GUID prefix. It is
/// absent if the participant offers no shared memory, or evidently gets its samples over the network.
std::optional<u32> sharedMemoryHostOf(const TrackedParticipant& participant);
/// Checks what can keep two announced participants of one domain apart although they hear each other.
void checkPeers(DdsReporter& reporter, const TrackedParticipant& left, const TrackedParticipant& right);
/// Checks that a matched reader gets answers, and that neither side floods the other or is ignored by it. Returns true
/// if the reader waits for the writer, in which case the reader is not stalled.
bool checkReliability(DdsReporter& reporter, const WriterStream& stream, const ReaderProxy& proxy,
                      const PairRecord& pair, const std::string& life);
/// Checks for reasons why a matched reader does not give the samples to its application.
void checkAcceptance(DdsReporter& reporter, const TrackedEndpoint& writer, const TrackedEndpoint& reader,
                     const PairRecord& pair);
CallFigures callFiguresOf(const DdsReporter& reporter, const TrackedEndpoint& requestWriter);
void markUnansweredCalls(const DdsReporter& reporter, const TrackedEndpoint& requestWriter, Lane& lane);
/// Reports the requests of a ROS 2 client that have no reply. Call it after `reportTopics`.
void checkCalls(DdsReporter& reporter, const TrackedEndpoint& requestWriter);
void reportEarlyRepairs(DdsReporter& reporter);
/// Reports the exclusive writers of a topic whose samples readers ignore.
void checkOwnership(DdsReporter& reporter, const std::vector<const TrackedEndpoint*>& writers);

} // namespace reprowire::analysis::dds
