#include "core/report/comparison.h"

#include "core/types/difference.h"
#include "core/util/text.h"

namespace reprowire::report {

using someip::Change;

namespace {

std::optional<types::Protection> protectionOf(const types::Definitions& all, u16 service, u16 id)
{
    const auto found = all.protections.find({service, id});
    return found == all.protections.end() ? std::nullopt : std::optional(found->second);
}

void compareServices(const types::Service& before, const types::Service& after,
                     const std::function<bool(u16)>& protectedAlike, Comparison& result)
{
    const std::size_t start = result.changes.size();
    const auto in = [](const types::Service& service, u16 id) {
        return std::find_if(service.operations.begin(), service.operations.end(),
                            [&](const types::Operation& one) { return one.id == id; });
    };
    const auto placeOf = [&](const types::Operation& operation) {
        return printable(after.name + '.' + operation.name);
    };
    for (const types::Operation& old : before.operations) {
        if (old.isAlternative)
            continue;
        const auto now = in(after, old.id);
        if (now != after.operations.end() && !old.notDecoded.empty() && old.notDecoded == now->notDecoded)
            result.notCompared.push_back(placeOf(old));
        if (now != after.operations.end() && now->name != old.name &&
            std::any_of(after.operations.begin(), after.operations.end(),
                        [&](const types::Operation& one) { return one.name == old.name && one.kind == old.kind; }))
            result.changes.push_back({placeOf(old), "it has another id", false});
        if (now != after.operations.end() && (!protectedAlike(old.id) || old.protections != now->protections))
            result.changes.push_back({placeOf(old), "its E2E protection has changed", false});
        for (Change change : now == after.operations.end() ? std::vector<Change>{{"", "it is removed", false}}
                                                           : someip::differencesOf(old, *now)) {
            change.place = trimmed(placeOf(old) + ' ' + change.place);
            result.changes.push_back(std::move(change));
        }
    }
    for (const types::Operation& now : after.operations) {
        if (in(before, now.id) == before.operations.end())
            result.changes.push_back({placeOf(now), "it is new", true});
    }
    for (const auto& [id, name] : before.eventgroups) {
        if (!after.eventgroups.empty() && !after.eventgroups.contains(id))
            result.changes.push_back(
                {printable(after.name + '.' + name), "the eventgroup is removed, or has another id", false});
    }
    const bool breaks = std::any_of(result.changes.begin() + static_cast<std::ptrdiff_t>(start), result.changes.end(),
                                    [](const Change& change) { return !change.compatible; });
    if (breaks && before.major == after.major)
        result.needNewVersion.push_back(printable(after.name));
}

std::vector<Change> changedDdsTypes(const types::Definitions& before, const types::Definitions& after)
{
    std::map<std::string_view, const types::Type*> present;
    for (const types::Definitions::Named& now : after.types)
        present.emplace(now.name, now.type.get());
    std::vector<Change> changes;
    for (const types::Definitions::Named& old : before.types) {
        if (!old.ofSamples)
            continue;
        const auto now = present.find(old.name);
        const std::string text = now == present.end()
                                     ? "the type is removed"
                                     : differenceOf(*old.type, *now->second, {"the old type", "the new one"});
        if (!text.empty())
            changes.push_back({printable(old.name), text});
    }
    return changes;
}

} // namespace

bool Comparison::breaksReceivers() const
{
    return !needNewVersion.empty() || removesService || !ofDdsTypes.empty();
}

std::string Comparison::text() const
{
    std::string lines;
    for (const Change& change : changes)
        lines +=
            fmt::format("{:<13}{}: {}\n", change.compatible ? "compatible" : "incompatible", change.place, change.text);
    for (const Change& change : ofDdsTypes)
        lines += fmt::format("{:<13}{}: {}\n", "differs", change.place, change.text);
    for (const std::string& place : notCompared)
        lines += fmt::format("{:<13}{}: it is not decoded, so its payload was not compared\n", "unknown", place);
    for (const std::string& service : needNewVersion)
        lines += fmt::format("{} needs a new major version.\n", service);
    return lines.empty() ? "Nothing has changed on the wire.\n" : lines;
}

Comparison compare(const types::Definitions& before, const types::Definitions& after)
{
    Comparison result;
    const auto partnerOf = [](const types::Service& service, const types::Definitions& others) {
        const types::Service* best = nullptr;
        const auto likeness = [&](const types::Service& one) {
            return std::pair(one.name == service.name, one.major == service.major);
        };
        for (const types::Service& one : others.services) {
            if (one.id == service.id && !one.operations.empty() && (!best || likeness(one) > likeness(*best)))
                best = &one;
        }
        return best;
    };
    for (const types::Service& old : before.services) {
        if (old.operations.empty())
            continue;
        if (const types::Service* now = partnerOf(old, after)) {
            compareServices(
                old, *now, [&](u16 id) { return protectionOf(before, old.id, id) == protectionOf(after, old.id, id); },
                result);
        } else {
            result.changes.push_back({printable(old.name), "the service is removed", false});
            result.removesService = true;
        }
    }
    for (const types::Service& now : after.services) {
        if (!now.operations.empty() && !partnerOf(now, before))
            result.changes.push_back({printable(now.name), "the service is new", true});
    }
    result.ofDdsTypes = changedDdsTypes(before, after);
    return result;
}

} // namespace reprowire::report
