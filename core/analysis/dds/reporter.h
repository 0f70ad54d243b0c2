#pragma once

#include "core/analysis/dds/state.h"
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

    const DdsState& state;
    ReportBuilder& builder;

private:
    void addParticipantRecords();
    void addEndpointRecords();

    const rtps::DiscoveryDatabase& m_discoveryDatabase;
    std::unordered_map<const TrackedParticipant*, const ParticipantRecord*> m_participants;
    std::unordered_map<const TrackedEndpoint*, EndpointRecord*> m_endpoints;
    using TypeKey = std::pair<std::string_view, const rtps::TypeIds*>;
    std::map<std::pair<TypeKey, TypeKey>, const std::string*> m_differences;
};

/// The locators that are IP addresses with a port.
std::vector<net::Endpoint> addressesOf(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor);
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

} // namespace reprowire::analysis::dds
