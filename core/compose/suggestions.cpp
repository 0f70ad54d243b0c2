#include "core/compose/suggestions.h"

#include "core/util/text.h"

#include "core/index/loaded_definitions.h"
#include "core/rtps/sample.h"
#include <set>

namespace reprowire::compose {

namespace {

void offerEndpoint(std::string_view name, const rtps::Guid& guid, const rtps::DiscoveryDatabase& discoveryDatabase,
                   std::set<Suggestion>& suggestions)
{
    const rtps::DiscoveryDatabase::Endpoint& endpoint = *discoveryDatabase.endpoint(guid);
    const rtps::DiscoveryDatabase::Participant* participant = discoveryDatabase.participant(guid.prefix);
    const std::string owner = participant ? printable(participant->name) : "";
    const bool writes = rtps::entity::isWriter(guid.entity);
    const std::string role = fmt::format("{} of {}{}{}", writes ? "writer" : "reader", printable(endpoint.topic),
                                         owner.empty() ? "" : " in ", owner);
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
    using Kind = analysis::SystemNode::Kind;
    static const std::multimap<std::string_view, std::pair<Kind, std::string_view>> properties{
        {"someip.serviceid", {Kind::Service, "service"}},
        {"someip.methodid", {Kind::Method, "method"}},
        {"someip.methodid", {Kind::Event, "method"}},
        {"someipsd.entry.serviceid", {Kind::Service, "service"}},
        {"someipsd.entry.instanceid", {Kind::Service, "instance"}},
        {"someipsd.entry.eventgroupid", {Kind::Eventgroup, "eventgroup"}}};
    constexpr std::size_t most = 500;
    std::set<Suggestion> suggestions;
    if (&field == &rtps::sampleType && snapshot.settings && snapshot.settings->loadedDefinitions) {
        for (const auto& type : index::LoadedDefinitions::ddsTypesOf(snapshot.settings->loadedDefinitions)->all())
            suggestions.insert({printable(type->name)});
    }
    if (snapshot.discoveryDatabase) {
        for (const auto& [guid, endpoint] : snapshot.discoveryDatabase->endpoints()) {
            offerEndpoint(field.name, guid, *snapshot.discoveryDatabase, suggestions);
            if (field.name != "rtps.param.participant_guid")
                offerEndpoint(field.traits.alias, guid, *snapshot.discoveryDatabase, suggestions);
        }
    }
    for (auto [wanted, end] = properties.equal_range(field.name); wanted != end; ++wanted) {
        const auto [kind, key] = wanted->second;
        for (const analysis::SystemNode& item : analysisResult.items) {
            const auto property = std::find_if(item.properties.begin(), item.properties.end(),
                                               [key = key](const analysis::Property& one) { return one.key == key; });
            if (const i64* number = item.kind == kind && property != item.properties.end()
                                        ? std::get_if<i64>(&property->value)
                                        : nullptr)
                suggestions.insert({fmt::format("0x{:04x}", *number),
                                    kind == Kind::Service ? item.title : analysisResult.items[item.parent].title});
        }
    }
    return {suggestions.begin(),
            std::next(suggestions.begin(), static_cast<std::ptrdiff_t>(std::min(suggestions.size(), most)))};
}

} // namespace reprowire::compose
