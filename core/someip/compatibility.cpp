#include "core/someip/compatibility.h"

#include "core/someip/plan.h"
#include "core/types/difference.h"
#include "core/wire/text.h"

namespace reprowire::someip {

using Kind = Plan::Kind;

namespace {

class Comparer {
public:
    std::vector<Change> changes;

    /// `atEnd` says that a receiver skips whatever follows: the payload or a length ends there.
    void compare(const Plan& before, const Plan& after, const std::string& place, bool atEnd)
    {
        const auto typeOf = [](const Plan& plan) {
            return std::tuple(plan.kind, plan.tagged, plan.number ? plan.number->type : wire::Type::Tree,
                              plan.number ? plan.size : 0);
        };
        if (typeOf(before) != typeOf(after))
            return add(place, "its type has changed", false);
        if (before.order != after.order && (before.lengthWidth > 1 || (before.number && before.size > 1) ||
                                            (before.selector && before.selector->width > 1)))
            return add(place, "its byte order has changed", false);
        if (before.lengthWidth != after.lengthWidth)
            add(place, "the width of its length field has changed", after.tag && (after.tag->traits.initial >> 12) > 4);
        if ((before.padding ? before.padding->traits.bias : 0) != (after.padding ? after.padding->traits.bias : 0) &&
            !atEnd)
            add(place, "its alignment has changed", false);
        atEnd = atEnd || before.lengthWidth != 0;
        if (before.kind == Kind::Union && before.size != after.size && !atEnd)
            add(place, "its padded size has changed", false);
        if (before.number)
            compareNames(*before.number, *after.number, place);
        else if (before.kind == Kind::String)
            compareStrings(before, after, place);
        else if (before.kind == Kind::Octets || before.kind == Kind::Array)
            compareArrays(before, after, place, atEnd);
        else if (before.kind == Kind::Union || before.tagged)
            compareById(before, after, place);
        else if (before.kind == Kind::Struct)
            compareInOrder(before, after, place, atEnd);
    }

private:
    static std::string within(const std::string& place, const Plan& member)
    {
        return fmt::format("{}{}{}", place, place.ends_with(' ') ? "" : ".", printable(member.field().label));
    }
    static u32 mostOf(const Plan& plan) { return plan.size ? plan.size : plan.most ? plan.most : UINT32_MAX; }
    void add(const std::string& place, std::string text, bool compatible)
    {
        changes.push_back({std::string(trimmed(place)), std::move(text), compatible});
    }

    void compareNames(const wire::Field& before, const wire::Field& after, const std::string& place)
    {
        for (const wire::ValueName& old : before.traits.names) {
            if (std::any_of(after.traits.names.begin(), after.traits.names.end(),
                            [&](const wire::ValueName& now) { return now.name == old.name && now.value != old.value; }))
                add(place, fmt::format("{} has another value", printable(old.name)), false);
        }
        for (const wire::Field* old : before.traits.bits) {
            if (old && std::any_of(after.traits.bits.begin(), after.traits.bits.end(), [&](const wire::Field* now) {
                    return now && now->label == old->label && now->mask != old->mask;
                }))
                add(place, fmt::format("{} has other bits", printable(old->label)), false);
        }
    }

    void compareStrings(const Plan& before, const Plan& after, const std::string& place)
    {
        if (*before.bytes->traits.coding != *after.bytes->traits.coding)
            add(place, "its encoding or fixed size has changed", false);
        else if (mostOf(before) != mostOf(after))
            add(place, mostOf(after) > mostOf(before) ? "it may be longer" : "its maximum is lower",
                mostOf(after) < mostOf(before));
    }

    void compareArrays(const Plan& before, const Plan& after, const std::string& place, bool atEnd)
    {
        if (before.size != after.size && before.size != 0)
            add(place, after.size > before.size ? "it is longer" : "it is shorter, or no longer fixed",
                atEnd && after.size > before.size);
        else if (mostOf(before) != mostOf(after))
            add(place,
                mostOf(after) > mostOf(before) ? "its maximum is higher; a receiver keeps as many as it knows"
                                               : "its maximum is lower",
                true);
        if (!before.parts.empty())
            compare(before.parts.front(), after.parts.front(), place + "[]", false);
    }

    void compareInOrder(const Plan& before, const Plan& after, const std::string& place, bool atEnd)
    {
        for (std::size_t i = 0; i < std::max(before.parts.size(), after.parts.size()); ++i) {
            if (i >= before.parts.size()) {
                add(within(place, after.parts[i]),
                    atEnd ? "it is appended" : "it is appended to a struct with no length field, before other data",
                    atEnd);
            } else if (i >= after.parts.size()) {
                add(within(place, before.parts[i]), "it is dropped", false);
            } else if (const auto isIt =
                           [&](const Plan& one) { return one.field().label == before.parts[i].field().label; };
                       !isIt(after.parts[i]) && std::any_of(after.parts.begin(), after.parts.end(), isIt)) {
                return add(within(place, before.parts[i]), "it has moved", false);
            } else {
                compare(before.parts[i], after.parts[i], within(place, before.parts[i]),
                        atEnd && i + 1 == before.parts.size());
            }
        }
    }

    void compareById(const Plan& before, const Plan& after, const std::string& place)
    {
        const bool isUnion = before.kind == Kind::Union;
        const auto in = [](const Plan& holder, u32 id) {
            return std::find_if(holder.parts.begin(), holder.parts.end(),
                                [&](const Plan& one) { return one.id == id; });
        };
        if (isUnion &&
            (before.selector->width != after.selector->width || before.selectorFirst != after.selectorFirst ||
             before.lengthCoversSelector != after.lengthCoversSelector))
            add(place, "its selector has changed", false);
        for (const Plan& old : before.parts) {
            const auto now = in(after, old.id);
            if (std::any_of(after.parts.begin(), after.parts.end(), [&](const Plan& one) {
                    return one.field().label == old.field().label && one.id != old.id;
                }))
                add(within(place, old), "it has another id", false);
            else if (now == after.parts.end())
                add(within(place, old), "it is dropped", isUnion || old.optional);
            else if (now->optional && !old.optional)
                add(within(place, old), "it has become optional", false);
            else
                compare(old, *now, within(place, old), !isUnion || before.lengthWidth != 0);
        }
        for (const Plan& now : after.parts) {
            if (in(before, now.id) == before.parts.end())
                add(within(place, now), "it is new, and a receiver skips it",
                    !isUnion || before.lengthWidth != 0 || (before.size != 0 && before.size == after.size));
        }
    }
};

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
        const auto now = in(after, old.id);
        if (now != after.operations.end() && now->name != old.name &&
            std::any_of(after.operations.begin(), after.operations.end(),
                        [&](const types::Operation& one) { return one.name == old.name && one.kind == old.kind; }))
            result.changes.push_back({placeOf(old), "it has another id", false});
        if (now != after.operations.end() && !protectedAlike(old.id))
            result.changes.push_back({placeOf(old), "its E2E protection has changed", false});
        for (Change change : now == after.operations.end() ? std::vector<Change>{{"", "it is removed", false}}
                                                           : differencesOf(old, *now)) {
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

std::vector<Change> differencesOf(const types::Operation& before, const types::Operation& after)
{
    const auto answers = [](const types::Operation& one) {
        return std::pair(one.isEvent(), one.kind == types::Operation::Kind::FireAndForget);
    };
    if (answers(before) != answers(after))
        return {{"", "its message types have changed", false}};
    Comparer comparer;
    for (const auto& [word, side] : {std::pair("in ", &types::Operation::in),
                                     {"out ", &types::Operation::out},
                                     {"error ", &types::Operation::error}}) {
        if (before.*side && after.*side)
            comparer.compare(planFor(*(before.*side), before.layout), planFor(*(after.*side), after.layout), word,
                             true);
    }
    return comparer.changes;
}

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

} // namespace reprowire::someip
