#include "core/compose/suggestions.h"

#include "core/index/loaded_definitions.h"
#include "core/rtps/sample.h"
#include "core/util/text.h"

#include <set>

namespace reprowire::compose {

namespace {

std::string roleText(bool isWriter, const std::string& topic, const std::string& owner)
{
    if (owner.empty())
        return isWriter ? phrase("writer of {}", topic) : phrase("reader of {}", topic);
    return isWriter ? phrase("writer of {} in {}", topic, owner) : phrase("reader of {} in {}", topic, owner);
}

void suggestServiceIds(std::string_view name, const analysis::AnalysisResult& analysisResult,
                       std::set<Suggestion>& suggestions)
{
    for (const analysis::ServiceRecord& service : analysisResult.records->services) {
        const auto suggest = [&](u16 id) {
            suggestions.insert({fmt::format("0x{:04x}", id), analysisResult.names().service(service)});
        };
        if (name == "someip.serviceid" || name == "someipsd.entry.serviceid") {
            suggest(service.id);
        } else if (name == "someipsd.entry.instanceid" && service.instance) {
            suggest(*service.instance);
        } else if (name == "someip.methodid") {
            for (const analysis::MemberRecord* member : service.members)
                suggest(member->id);
        } else if (name == "someipsd.entry.eventgroupid") {
            for (const analysis::EventgroupRecord* eventgroup : service.eventgroups)
                suggest(eventgroup->id);
        }
    }
}

void suggestEndpoint(std::string_view name, const rtps::Guid& guid, const rtps::DiscoveryDatabase& discoveryDatabase,
                     std::set<Suggestion>& suggestions)
{
    const rtps::DiscoveryDatabase::DiscoveredEndpoint& endpoint = *discoveryDatabase.endpoint(guid);
    const rtps::DiscoveryDatabase::Participant* participant = discoveryDatabase.participant(guid.prefix);
    const std::string owner = participant ? printable(participant->name) : "";
    const bool writes = rtps::entity::isWriter(guid.entity);
    const std::string role = roleText(writes, printable(endpoint.topic), owner);
    if (name == "rtps.guidPrefix")
        suggestions.insert({guid.prefix.text(), owner});
    else if (name == "rtps.param.participant_guid")
        suggestions.insert({rtps::Guid{guid.prefix, rtps::entity::participant}.text(), owner});
    else if (name == "rtps.guid")
        suggestions.insert({guid.text(), role});
    else if (name == (writes ? "rtps.sm.wrEntityId" : "rtps.sm.rdEntityId"))
        suggestions.insert({fmt::format("0x{:08x}", guid.entity), role});
    else if (name == "topic")
        suggestions.insert({printable(endpoint.topic), printable(endpoint.type)});
    else if (name == "rtps.param.typeName")
        suggestions.insert({printable(endpoint.type)});
}

} // namespace

std::vector<Suggestion> suggestionsFor(const wire::Field& field, const index::Snapshot& snapshot,
                                       const analysis::AnalysisResult& analysisResult)
{
    constexpr std::size_t most = 500;
    std::set<Suggestion> suggestions;
    if (&field == &rtps::sampleType && snapshot.settings && snapshot.settings->loadedDefinitions) {
        for (const auto& type : index::LoadedDefinitions::ddsTypesOf(snapshot.settings->loadedDefinitions)->all())
            suggestions.insert({printable(type->name)});
    }
    if (snapshot.discoveryDatabase) {
        for (const auto& [guid, endpoint] : snapshot.discoveryDatabase->endpoints()) {
            suggestEndpoint(field.name, guid, *snapshot.discoveryDatabase, suggestions);
            if (field.name != "rtps.param.participant_guid")
                suggestEndpoint(field.traits.alias, guid, *snapshot.discoveryDatabase, suggestions);
        }
    }
    suggestServiceIds(field.name, analysisResult, suggestions);
    return {suggestions.begin(),
            std::next(suggestions.begin(), static_cast<std::ptrdiff_t>(std::min(suggestions.size(), most)))};
}

} // namespace reprowire::compose
