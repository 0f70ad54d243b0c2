#include "core/analysis/dds/scene.h"

#include "core/index/catalog.h"
#include "core/rtps/ros.h"
#include "core/rtps/wire_types.h"
#include "core/types/difference.h"
#include "core/wire/text.h"

namespace reprowire::analysis::dds {

Scene::Scene(const System& known, const rtps::Directory& directory, Survey& into)
    : system(known), survey(into), m_directory(directory)
{
    std::unordered_map<std::string, int> uses;
    std::set<std::optional<u32>> domains;
    for (const Participant& participant : system.participants) {
        const rtps::Directory::Participant* listed = directory.participant(participant.prefix);
        if (listed && listed->domain)
            domains.insert(listed->domain);
        std::string name = printable(!participant.nodes.empty() ? participant.nodes.front()
                                     : listed                   ? listed->name
                                                                : "");
        if (name.empty())
            name = participant.vendor ? rtps::vendor::nameOf(participant.vendor)
                                      : "participant " + participant.prefix.text();
        if (!participant.addresses.empty())
            name += translated(" on ") + survey.names.host(participant.addresses.front());
        if (const int count = ++uses[name]; count > 1)
            name += fmt::format(" #{}", count);
        m_names.emplace(&participant, std::move(name));
    }
    if (domains.size() == 1)
        m_onlyDomain = *domains.begin();
}

std::optional<u32> Scene::domainOf(const Participant& participant) const
{
    const rtps::Directory::Participant* listed = m_directory.participant(participant.prefix);
    return listed && listed->domain ? listed->domain : m_onlyDomain;
}

std::string Scene::placeOf(const Endpoint& endpoint) const
{
    const Participant& owner = *endpoint.owner;
    if (endpoint.node.empty() || owner.nodes.size() < 2 || owner.addresses.empty())
        return nameOf(owner);
    return phrase("{} on {}", printable(endpoint.node), survey.names.host(owner.addresses.front()));
}

const std::string& Scene::typeDifference(const Endpoint& writer, const Endpoint& reader)
{
    const auto keyOf = [](const Endpoint& endpoint) {
        return endpoint.said ? TypeKey(endpoint.said->type, endpoint.typeIds) : TypeKey();
    };
    const auto [entry, added] = m_differences.try_emplace({keyOf(writer), keyOf(reader)});
    if (!added || !writer.said || !reader.said || keyOf(writer) == keyOf(reader))
        return entry->second;
    const auto typeOf = [&](const Endpoint& endpoint) {
        const auto described = endpoint.typeIds ? m_directory.types().any(*endpoint.typeIds) : nullptr;
        const rtps::SampleTypes defined =
            rtps::findTypes(index::Catalog::libraryOf(survey.names.catalog), endpoint.said->type);
        return described || defined.empty() ? described : defined.front();
    };
    if (const auto offered = typeOf(writer), wanted = typeOf(reader); offered && wanted)
        entry->second = differenceOf(*offered->type, *wanted->type, {"the writer's type", "the reader's"});
    return entry->second;
}

ItemId Scene::domainItem(const Participant& participant)
{
    const std::optional<u32> domain = domainOf(participant);
    const std::string title = domain ? phrase("DDS domain {}", *domain) : translated("DDS, domain not announced");
    return survey.add(Overview::root,
                      {.kind = Item::Kind::Domain,
                       .key = title,
                       .title = title,
                       .facts = {fact::number("domain", "Domain", domain)},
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

Facts subjectOf(const Participant& participant)
{
    Facts subject{fact::text("participant", {}, participant.prefix.text())};
    if (!participant.addresses.empty())
        subject.push_back(fact::text("host", {}, participant.addresses.front().text()));
    return subject;
}

Facts subjectOf(const Endpoint& writer, const Endpoint* reader)
{
    Facts subject{fact::text("writer", {}, writer.guid.text())};
    if (reader)
        subject.push_back(fact::text("reader", {}, reader->guid.text()));
    if (writer.said)
        subject.push_back(fact::text("topic", {}, writer.said->topic));
    return subject;
}

Party partyOf(const Endpoint& endpoint)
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

void describe(const System& system, const rtps::Directory& directory, Survey& survey)
{
    Scene scene(system, directory, survey);
    describeParticipants(scene);
    describeTopics(scene);
    judgeDiscovery(scene);
}

} // namespace reprowire::analysis::dds
