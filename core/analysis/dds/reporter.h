#pragma once

#include "core/analysis/dds/policies.h"
#include "core/analysis/dds/system.h"
#include "core/analysis/report_builder.h"

namespace reprowire::analysis::dds {

/// The system as it is being described, with the words for its parts.
class DdsReporter {
public:
    DdsReporter(const System& known, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& into);

    std::optional<u32> domainOf(const Participant& participant) const;
    /// "camera on 192.0.2.1"
    const std::string& nameOf(const Participant& participant) const { return m_names.at(&participant); }
    /// Its node, or else its participant.
    std::string placeOf(const Endpoint& endpoint) const;
    Period lifeOf(const Endpoint& endpoint) const { return endpoint.life(builder.end()); }
    /// The first member in which their types differ; empty if they do not, or are not known.
    const std::string& typeDifference(const Endpoint& writer, const Endpoint& reader);
    /// The item of the participant's domain.
    SystemNodeId domainItem(const Participant& participant);

    const System& system;
    ReportBuilder& builder;

private:
    const rtps::DiscoveryDatabase& m_discoveryDatabase;
    /// A participant that is not announced is taken to be in it.
    std::optional<u32> m_onlyDomain;
    std::unordered_map<const Participant*, std::string> m_names;
    using TypeKey = std::pair<std::string_view, const rtps::TypeIds*>;
    std::map<std::pair<TypeKey, TypeKey>, std::string> m_differences;
};

/// As its users know it, and printable.
std::string topicOf(const Endpoint& endpoint);
std::string keyOf(const Participant& participant);
std::string keyOf(const Endpoint& endpoint);
std::string keyOf(const Endpoint& writer, const Endpoint& reader);
Properties subjectOf(const Participant& participant);
Properties subjectOf(const Endpoint& writer, const Endpoint* reader = nullptr);
/// It must have been announced.
EndpointQos endpointQosOf(const Endpoint& endpoint);
/// The IP addresses and ports among locators.
std::vector<net::Endpoint> placesOf(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor);
/// The spans of a lane: `life` without the absences.
std::vector<Period> spansOf(Period life, const std::vector<Period>& absences);

/// Adds the items, lanes and findings of DDS.
void describe(const System& system, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& builder);
void describeParticipants(DdsReporter& reporter);
void describeTopics(DdsReporter& reporter);
void judgeDiscovery(DdsReporter& reporter);

} // namespace reprowire::analysis::dds
