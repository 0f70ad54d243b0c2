#include "core/compose/offers.h"

#include "core/wire/text.h"

#include "core/index/catalog.h"
#include "core/rtps/sample.h"
#include <set>

namespace reprowire::compose {

namespace {

void offerEndpoint(std::string_view name, const rtps::Guid& guid, const rtps::Directory& directory,
                   std::set<Offer>& offers)
{
    const rtps::Directory::Endpoint& endpoint = *directory.endpoint(guid);
    const rtps::Directory::Participant* participant = directory.participant(guid.prefix);
    const std::string owner = participant ? printable(participant->name) : "";
    const bool writes = rtps::entity::isWriter(guid.entity);
    const std::string role = fmt::format("{} of {}{}{}", writes ? "writer" : "reader", printable(endpoint.topic),
                                         owner.empty() ? "" : " in ", owner);
    if (name == "rtps.guidPrefix")
        offers.insert({guid.prefix.text(), owner});
    else if (name == "rtps.param.participant_guid")
        offers.insert({rtps::Guid{guid.prefix, rtps::entity::participant}.text(), owner});
    else if (name == "rtps.guid")
        offers.insert({guid.text(), role});
    else if (name == (writes ? "rtps.sm.wrEntityId" : "rtps.sm.rdEntityId"))
        offers.insert({fmt::format("0x{:08x}", guid.entity), role});
    else if (name == "topic")
        offers.insert({printable(endpoint.topic), printable(endpoint.type)});
    else if (name == "rtps.param.typeName")
        offers.insert({printable(endpoint.type)});
}

} // namespace

std::vector<Offer> offersFor(const wire::Field& field, const index::Snapshot& snapshot,
                             const analysis::Overview& overview)
{
    using Kind = analysis::Item::Kind;
    static const std::multimap<std::string_view, std::pair<Kind, std::string_view>> facts{
        {"someip.serviceid", {Kind::Service, "service"}},
        {"someip.methodid", {Kind::Method, "method"}},
        {"someip.methodid", {Kind::Event, "method"}},
        {"someipsd.entry.serviceid", {Kind::Service, "service"}},
        {"someipsd.entry.instanceid", {Kind::Service, "instance"}},
        {"someipsd.entry.eventgroupid", {Kind::Eventgroup, "eventgroup"}}};
    constexpr std::size_t most = 500;
    std::set<Offer> offers;
    if (&field == &rtps::sampleType && snapshot.names && snapshot.names->catalog) {
        for (const auto& type : index::Catalog::libraryOf(snapshot.names->catalog)->all())
            offers.insert({printable(type->name)});
    }
    if (snapshot.directory) {
        for (const auto& [guid, endpoint] : snapshot.directory->endpoints()) {
            offerEndpoint(field.name, guid, *snapshot.directory, offers);
            if (field.name != "rtps.param.participant_guid")
                offerEndpoint(field.traits.alias, guid, *snapshot.directory, offers);
        }
    }
    for (auto [wanted, end] = facts.equal_range(field.name); wanted != end; ++wanted) {
        const auto [kind, key] = wanted->second;
        for (const analysis::Item& item : overview.items) {
            const auto fact = std::find_if(item.facts.begin(), item.facts.end(),
                                           [key = key](const analysis::Fact& one) { return one.key == key; });
            if (const i64* number =
                    item.kind == kind && fact != item.facts.end() ? std::get_if<i64>(&fact->value) : nullptr)
                offers.insert({fmt::format("0x{:04x}", *number),
                               kind == Kind::Service ? item.title : overview.items[item.parent].title});
        }
    }
    return {offers.begin(), std::next(offers.begin(), static_cast<std::ptrdiff_t>(std::min(offers.size(), most)))};
}

} // namespace reprowire::compose
