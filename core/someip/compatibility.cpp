#include "core/someip/compatibility.h"

#include "core/someip/payload_layout.h"
#include "core/util/text.h"

namespace reprowire::someip {

using Kind = PayloadLayout::Kind;

namespace {

class LayoutComparer {
public:
    std::vector<Change> changes;

    /// `atEnd` says that the payload or an enclosing length ends after this member, so a receiver skips extra bytes.
    void compare(const PayloadLayout& before, const PayloadLayout& after, const std::string& place, bool atEnd)
    {
        const auto typeOf = [](const PayloadLayout& layout) {
            return std::tuple(layout.kind, layout.tagged, layout.number ? layout.number->type : wire::FieldType::Tree,
                              layout.number ? layout.size : 0);
        };
        if (typeOf(before) != typeOf(after))
            return add(place, "its type has changed", false);
        if (before.order != after.order && (before.lengthWidth > 1 || (before.number && before.size > 1) ||
                                            (before.selector && before.selector->width > 1)))
            return add(place, "its byte order has changed", false);
        if (before.lengthWidth != after.lengthWidth)
            add(place, "the width of its length field has changed", after.tag && (after.tag->traits.initial >> 12) > 4);
        if ((before.padding ? before.padding->traits.alignment : 0) !=
                (after.padding ? after.padding->traits.alignment : 0) &&
            !atEnd)
            add(place, "its alignment has changed", false);
        atEnd = atEnd || before.lengthWidth != 0;
        if (before.kind == Kind::Union && before.size != after.size && !atEnd)
            add(place, "its padded size has changed", false);
        if (before.kind == Kind::Packed)
            comparePacked(before, after, place);
        else if (before.number)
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
    static std::string within(const std::string& place, const PayloadLayout& member)
    {
        return fmt::format("{}{}{}", place, place.ends_with(' ') ? "" : ".", printable(member.field().label));
    }
    void add(const std::string& place, std::string text, bool compatible)
    {
        changes.push_back({std::string(trimmed(place)), std::move(text), compatible});
    }

    void comparePacked(const PayloadLayout& before, const PayloadLayout& after, const std::string& place)
    {
        for (const wire::Field* old : before.packed.values) {
            const auto now = std::ranges::find(after.packed.values, old->label, &wire::Field::label);
            if (now == after.packed.values.end() || *(*now)->traits.place != *old->traits.place ||
                (*now)->type != old->type)
                add(place, fmt::format("{} is removed, or its bits have changed", printable(old->label)), false);
        }
        if (before.size != after.size)
            add(place, "its size has changed", false);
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

    void compareStrings(const PayloadLayout& before, const PayloadLayout& after, const std::string& place)
    {
        if (*before.bytes->traits.coding != *after.bytes->traits.coding)
            add(place, "its encoding or fixed size has changed", false);
        else if (before.mostElements() != after.mostElements())
            add(place, after.mostElements() > before.mostElements() ? "it may be longer" : "its maximum is lower",
                after.mostElements() < before.mostElements());
    }

    void compareArrays(const PayloadLayout& before, const PayloadLayout& after, const std::string& place, bool atEnd)
    {
        if (before.size != after.size && before.size != 0)
            add(place, after.size > before.size ? "it is longer" : "it is shorter, or no longer fixed",
                atEnd && after.size > before.size);
        else if (before.mostElements() != after.mostElements())
            add(place,
                after.mostElements() > before.mostElements()
                    ? "its maximum is higher; a receiver keeps as many as it knows"
                    : "its maximum is lower",
                true);
        if (!before.parts.empty())
            compare(before.parts.front(), after.parts.front(), place + "[]", false);
    }

    void compareInOrder(const PayloadLayout& before, const PayloadLayout& after, const std::string& place, bool atEnd)
    {
        for (std::size_t i = 0; i < std::max(before.parts.size(), after.parts.size()); ++i) {
            if (i >= before.parts.size()) {
                add(within(place, after.parts[i]),
                    atEnd ? "it is appended" : "it is appended to a struct with no length field, before other data",
                    atEnd);
            } else if (i >= after.parts.size()) {
                add(within(place, before.parts[i]), "it is dropped", false);
            } else if (const auto isIt =
                           [&](const PayloadLayout& one) { return one.field().label == before.parts[i].field().label; };
                       !isIt(after.parts[i]) && std::any_of(after.parts.begin(), after.parts.end(), isIt)) {
                return add(within(place, before.parts[i]), "it has moved", false);
            } else {
                compare(before.parts[i], after.parts[i], within(place, before.parts[i]),
                        atEnd && i + 1 == before.parts.size());
            }
        }
    }

    void compareById(const PayloadLayout& before, const PayloadLayout& after, const std::string& place)
    {
        const bool isUnion = before.kind == Kind::Union;
        const auto in = [](const PayloadLayout& holder, u32 id) {
            return std::find_if(holder.parts.begin(), holder.parts.end(),
                                [&](const PayloadLayout& one) { return one.id == id; });
        };
        if (isUnion &&
            (before.selector->width != after.selector->width || before.selectorFirst != after.selectorFirst ||
             before.lengthCoversSelector != after.lengthCoversSelector))
            add(place, "its selector has changed", false);
        for (const PayloadLayout& old : before.parts) {
            const auto now = in(after, old.id);
            if (std::any_of(after.parts.begin(), after.parts.end(), [&](const PayloadLayout& one) {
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
        for (const PayloadLayout& now : after.parts) {
            if (in(before, now.id) == before.parts.end())
                add(within(place, now), "it is new, and a receiver skips it",
                    !isUnion || before.lengthWidth != 0 || (before.size != 0 && before.size == after.size));
        }
    }
};

} // namespace

std::vector<Change> differencesOf(const types::Operation& before, const types::Operation& after)
{
    const auto answers = [](const types::Operation& one) {
        return std::pair(one.isEvent(), one.kind == types::Operation::Kind::FireAndForget);
    };
    if (answers(before) != answers(after))
        return {{"", "its message types have changed", false}};
    if (before.notDecoded != after.notDecoded)
        return {{"", "one of the two definitions is not decoded, so they cannot be compared", false}};
    LayoutComparer comparer;
    for (const auto& [word, side] : {std::pair("in ", &types::Operation::in),
                                     {"out ", &types::Operation::out},
                                     {"error ", &types::Operation::error}}) {
        if (before.*side && after.*side)
            comparer.compare(*layoutFor(*(before.*side), before.layout), *layoutFor(*(after.*side), after.layout), word,
                             true);
    }
    return comparer.changes;
}

} // namespace reprowire::someip
