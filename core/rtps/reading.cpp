#include "core/rtps/reading.h"

#include "core/wire/first_problem.h"
#include "core/wire/text.h"
#include "core/wire/tree_builder.h"

#include <bitset>

namespace reprowire::rtps {

namespace {

constexpr std::size_t mostPadding = 3;

std::string remedyFor(const Reading& given, ByteView payload)
{
    Reading other = given;
    other.style.order = given.style.order == ByteOrder::Big ? ByteOrder::Little : ByteOrder::Big;
    if (other.fits(payload))
        return fmt::format("in the other byte order, as {}", other.style.text());
    for (const int id : {0x00, 0x06, 0x08, 0x0A, 0x02}) {
        other.style = cdr::Style::of(static_cast<u16>(id | (given.style.encapsulation() & 1))).value_or(given.style);
        other.style.quirks = given.style.quirks;
        other.style.keyOnly = given.style.keyOnly;
        if (other.fits(payload))
            return fmt::format("as {}, but its header says {}", other.style.text(), given.style.text());
    }
    // The same members, with what the nested types state left open.
    const auto unstated = [](const auto& self, const types::TypePtr& type) -> types::TypePtr {
        auto open = std::make_shared<types::Type>(*type);
        open->extensibility = cdr::Extensibility::Unstated;
        for (types::Member& member : open->members)
            member.type = member.type->isNumber() ? member.type : self(self, member.type);
        return open;
    };
    const SampleType open({given.type->name, unstated(unstated, given.type->type)}, nullptr);
    for (const bool final : {true, false}) {
        other = {&open, given.dialect, given.style};
        other.style.quirks = (given.style.quirks & ~cdr::finalByDefault) | (final ? cdr::finalByDefault : 0);
        if (other.fits(payload))
            return fmt::format("if its nested types were {}", final ? "final" : "appendable");
    }
    return {};
}

} // namespace

Reading Reading::choose(const SampleTypes& types, ByteView payload, VendorId sender, bool keyOnly)
{
    std::optional<cdr::Style> style =
        payload.size() < encapsulationSize ? std::nullopt : cdr::Style::of(load<u16>(payload.data(), ByteOrder::Big));
    if (!style)
        return {};
    style->keyOnly = keyOnly;
    Reading first;
    for (const auto& type : types) {
        const cdr::Quirks sensitivity = type->plan().sensitivity(*style);
        if (sensitivity == 0 && types.size() == 1)
            return {type.get(), 0, *style};
        std::bitset<256> tried;
        for (const u8 dialect : cdr::dialectsOf(sender, type->plan().ofRos)) {
            Reading reading{type.get(), dialect, *style};
            reading.style.quirks = cdr::dialects()[dialect].quirks & sensitivity;
            const auto variant = static_cast<std::size_t>(reading.style.quirks);
            if (!tried[variant] && reading.fits(payload))
                return reading;
            tried[variant] = true;
            first = first ? first : reading;
        }
    }
    return first;
}

bool Reading::walk(wire::Cursor& cursor, cdr::KeyValues* key) const
{
    const cdr::Plan& plan = type->plan();
    cdr::walk(cursor, plan, style, key);
    // XCDR1 has no DHEADER to say where the members of a newer writer end.
    const bool mayGoOn = !style.xcdr2 && plan.root->extensibility == cdr::Extensibility::Appendable && !style.keyOnly;
    return cursor.errorCount() == 0 && (cursor.remaining() <= mostPadding || mayGoOn);
}

bool Reading::fits(ByteView payload, cdr::KeyValues* key) const
{
    wire::Cursor cursor(clip(payload, encapsulationSize));
    return walk(cursor, key);
}

wire::Node Reading::tree(ByteView payload) const
{
    wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
    wire::Cursor cursor(clip(payload, encapsulationSize), &builder);
    walk(cursor);
    wire::Node root = builder.take();
    // A request header may be all that there is, and a walk says so at the root.
    wire::Node values = !builder.isCut() && root.children.back().field == type->plan().root->group
                            ? std::move(root.children.back())
                            : wire::Node{&wire::Cursor::cutOff};
    values.problems.insert(values.problems.end(), root.problems.begin(), root.problems.end());
    return values;
}

std::string Reading::explainMismatch(ByteView payload) const
{
    wire::FirstProblem problem;
    wire::Cursor cursor(clip(payload, encapsulationSize), &problem);
    if (walk(cursor))
        return {};
    const std::string remedy = remedyFor(*this, payload);
    return fmt::format("{}.{}",
                       problem.text.empty()
                           ? fmt::format("{} follow its last member", counted(cursor.remaining(), "byte"))
                           : problem.text,
                       remedy.empty() ? "" : fmt::format(" It would fit {}.", remedy));
}

} // namespace reprowire::rtps
