#pragma once

#include "core/analysis/dds/policies.h"
#include "core/analysis/dds/system.h"
#include "core/analysis/survey.h"

namespace reprowire::analysis::dds {

/// The system as it is being described, with the words for its parts.
class Scene {
public:
    Scene(const System& known, const rtps::Directory& directory, Survey& into);

    std::optional<u32> domainOf(const Participant& participant) const;
    /// "camera on 192.0.2.1"
    const std::string& nameOf(const Participant& participant) const { return m_names.at(&participant); }
    /// Its node, or else its participant.
    std::string placeOf(const Endpoint& endpoint) const;
    Period lifeOf(const Endpoint& endpoint) const { return endpoint.life(survey.end()); }
    /// The first member in which their types differ; empty if they do not, or are not known.
    const std::string& typeDifference(const Endpoint& writer, const Endpoint& reader);
    /// The item of the participant's domain.
    ItemId domainItem(const Participant& participant);

    const System& system;
    Survey& survey;

private:
    const rtps::Directory& m_directory;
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
Facts subjectOf(const Participant& participant);
Facts subjectOf(const Endpoint& writer, const Endpoint* reader = nullptr);
/// It must have been announced.
Party partyOf(const Endpoint& endpoint);
/// The IP addresses and ports among locators.
std::vector<net::Endpoint> placesOf(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor);
/// The spans of a lane: `life` without the absences.
std::vector<Period> spansOf(Period life, const std::vector<Period>& absences);

/// Adds the items, lanes and findings of DDS.
void describe(const System& system, const rtps::Directory& directory, Survey& survey);
void describeParticipants(Scene& scene);
void describeTopics(Scene& scene);
void judgeDiscovery(Scene& scene);

} // namespace reprowire::analysis::dds
