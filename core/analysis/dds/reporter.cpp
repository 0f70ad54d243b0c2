#include "core/analysis/dds/reporter.h"

#include "core/index/loaded_definitions.h"
#include "core/rtps/ros.h"
#include "core/rtps/wire_types.h"
#include "core/types/difference.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {

DdsReporter::DdsReporter(const System& known, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& into)
    : system(known), builder(into), m_discoveryDatabase(discoveryDatabase)
{
    std::unordered_map<std::string, int> uses;
    std::set<std::optional<u32>> domains;
    for (const Participant& participant : system.participants) {
        const rtps::DiscoveryDatabase::Participant* listed = discoveryDatabase.participant(participant.prefix);
        if (listed && listed->domain)
            domains.insert(listed->domain);
        std::string name = printable(!participant.nodes.empty() ? participant.nodes.front()
                                     : listed                   ? listed->name
                                                                : "");
        if (name.empty())
            name = participant.vendor ? rtps::vendor::nameOf(participant.vendor)
                                      : "participant " + participant.prefix.text();
        if (!participant.addresses.empty())
            name += translated(" on ") + builder.names.host(participant.addresses.front());
        if (const int count = ++uses[name]; count > 1)
            name += fmt::format(" #{}", count);
        m_names.emplace(&participant, std::move(name));
    }
    if (domains.size() == 1)
        m_onlyDomain = *domains.begin();
}

std::optional<u32> DdsReporter::domainOf(const Participant& participant) const
{
    const rtps::DiscoveryDatabase::Participant* listed = m_discoveryDatabase.participant(participant.prefix);
    return listed && listed->domain ? listed->domain : m_onlyDomain;
}

std::string DdsReporter::placeOf(const Endpoint& endpoint) const
{
    const Participant& owner = *endpoint.owner;
    if (endpoint.node.empty() || owner.nodes.size() < 2 || owner.addresses.empty())
        return nameOf(owner);
    return phrase("{} on {}", printable(endpoint.node), builder.names.host(owner.addresses.front()));
}

const std::string& DdsReporter::typeDifference(const Endpoint& writer, const Endpoint& reader)
{
    const auto keyOf = [](const Endpoint& endpoint) {
        return endpoint.said ? TypeKey(endpoint.said->type, endpoint.typeIds) : TypeKey();
    };
    const auto [entry, added] = m_differences.try_emplace({keyOf(writer), keyOf(reader)});
    if (!added || !writer.said || !reader.said || keyOf(writer) == keyOf(reader))
        return entry->second;
    const auto typeOf = [&](const Endpoint& endpoint) {
        const rtps::DdsTypeRegistry* ddsTypes = index::LoadedDefinitions::ddsTypesOf(builder.names.loadedDefinitions);
        const auto described = endpoint.typeIds ? m_discoveryDatabase.types().any(*endpoint.typeIds, ddsTypes) : nullptr;
        const rtps::SampleTypes defined =
            rtps::findTypes(ddsTypes, endpoint.said->type);
        return described || defined.empty() ? described : defined.front();
    };
    if (const auto offered = typeOf(writer), wanted = typeOf(reader); offered && wanted)
        entry->second = differenceOf(*offered->type, *wanted->type, {"the writer's type", "the reader's"});
    return entry->second;
}

SystemNodeId DdsReporter::domainItem(const Participant& participant)
{
    const std::optional<u32> domain = domainOf(participant);
    const std::string title = domain ? phrase("DDS domain {}", *domain) : translated("DDS, domain not announced");
    return builder.add(AnalysisResult::root,
                       {.kind = SystemNode::Kind::Domain,
                        .key = title,
                        .title = title,
                        .properties = {property::number("domain", "Domain", domain)},
                        .filter = domain && !m_onlyDomain ? fmt::format("rtps.domain_id == {}", *domain) : "rtps"});
}

std::string topicOf(const Endpoint& endpoint)
{
    if (!endpoint.said)
        return phrase("Unnamed topic 0x{:08x}", endpoint.guid.entity);
    const std::string ros = rtps::ros::topicName(endpoint.said->topic);
    return printable(ros.empty() ? endpoint.said->topic : ros);
}

std::string keyOf(const Participant& participant)
{
    return "participant " + participant.prefix.text();
}

std::string keyOf(const Endpoint& endpoint)
{
    return "endpoint " + endpoint.guid.text();
}

std::string keyOf(const Endpoint& writer, const Endpoint& reader)
{
    return "pair " + writer.guid.text() + reader.guid.text();
}

Properties subjectOf(const Participant& participant)
{
    Properties subject{property::text("participant", {}, participant.prefix.text())};
    if (!participant.addresses.empty())
        subject.push_back(property::text("host", {}, participant.addresses.front().text()));
    return subject;
}

Properties subjectOf(const Endpoint& writer, const Endpoint* reader)
{
    Properties subject{property::text("writer", {}, writer.guid.text())};
    if (reader)
        subject.push_back(property::text("reader", {}, reader->guid.text()));
    if (writer.said)
        subject.push_back(property::text("topic", {}, writer.said->topic));
    return subject;
}

EndpointQos endpointQosOf(const Endpoint& endpoint)
{
    return {*endpoint.said, endpoint.guid, endpoint.owner->vendor ? endpoint.owner->vendor : endpoint.said->vendor,
            !endpoint.typeIds || endpoint.typeIds->minimal.empty()
                ? 0
                : std::hash<std::string>()(endpoint.typeIds->minimal)};
}

std::vector<net::Endpoint> placesOf(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor)
{
    std::vector<net::Endpoint> places;
    for (const rtps::Locator& locator : locators) {
        if (const std::optional<net::Endpoint> place = locator.endpoint(vendor))
            places.push_back(*place);
    }
    return places;
}

std::vector<Period> spansOf(Period life, const std::vector<Period>& absences)
{
    std::vector<Period> spans;
    for (const Period& absence : absences) {
        if (absence.overlap(life).length() <= 0)
            continue;
        spans.push_back({life.begin, std::max(life.begin, absence.begin)});
        life.begin = std::min(absence.end, life.end);
    }
    spans.push_back(life);
    return spans;
}

void describe(const System& system, const rtps::DiscoveryDatabase& discoveryDatabase, ReportBuilder& builder)
{
    DdsReporter reporter(system, discoveryDatabase, builder);
    describeParticipants(reporter);
    describeTopics(reporter);
    judgeDiscovery(reporter);
}

} // namespace reprowire::analysis::dds
