#include "core/rtps/cdr/layout.h"

#include "core/rtps/cdr/headers.h"
#include "core/types/idl/writer.h"
#include "core/wire/interned.h"
#include "core/wire/registry.h"
#include "core/wire/value_text.h"

#include <QRegularExpression>

namespace reprowire::rtps::cdr {

using namespace wire;
using Kind = types::Type::Kind;
using Encoding = TextCoding::Encoding;

namespace {

struct Place {
    /// Member names from the top, each after a dot.
    std::string path;
    std::string label;
    bool inKey = false;
    /// A header may come before it.
    bool framed = false;
    bool optional = false;
    bool selects = false;
    std::optional<u64> initial{};
};

bool isPrimitive(const types::Type& type, bool withEnums)
{
    return type.kind == Kind::LongDouble ||
           (type.isNumber() && (withEnums || (type.enumerators.empty() && type.bits.empty())));
}

bool isDelimited(const types::Type& list, bool fewer)
{
    const types::Type* element = &list.members.front().type->resolved();
    if (list.isMap)
        return !isPrimitive(*element->members.back().type, fewer) ||
               (!fewer && !isPrimitive(*element->members.front().type, false));
    while (list.size != 0 && element->kind == Kind::Array && element->size != 0)
        element = &element->members.front().type->resolved();
    return !isPrimitive(*element, fewer);
}

u64 unusedLabelOf(const types::Type& type)
{
    const auto isFree = [&](u64 value) {
        return std::none_of(type.members.begin(), type.members.end(), [&](const types::Member& member) {
            return std::find(member.labels.begin(), member.labels.end(), value) != member.labels.end();
        });
    };
    for (const auto& [value, name] : type.discriminator->enumerators) {
        if (isFree(value))
            return value;
    }
    u64 value = 0;
    while (!isFree(value))
        ++value;
    return value;
}

class CdrLayoutBuilder {
public:
    CdrLayoutBuilder(CdrLayout& layout, std::string_view sharedName) : m_layout(layout), m_sharedName(sharedName) {}

    Part& add(const types::Type& type, const Place& place)
    {
        Part& part = m_layout.parts.emplace_back();
        fill(part, type, place);
        return part;
    }

    /// Whether it needs nothing that XCDR1 lacks, or that stacks avoid there.
    bool isPlain = true;

private:
    std::string nameOf(const std::string& path) const
    {
        return m_sharedName.empty() ? "value" + path
                                    : std::string(m_sharedName) + path.substr(std::min(path.rfind('.'), path.size()));
    }

    const Group& groupOf(const Place& place, Role role) const
    {
        const bool isTop = m_open.empty() && role != Role::Holder;
        const bool named = role == Role::Struct || role == Role::Union;
        return internGroup({!m_sharedName.empty() ? std::string(m_sharedName)
                            : named               ? nameOf(place.path)
                            : role == Role::Array ? "value.#array"
                                                  : "value.#holder",
                            place.label,
                            {.caption = isTop ? Caption::None : Caption::Summary,
                             .context = isTop ? &m_layout : nullptr,
                             .role = role,
                             .nullable = place.optional}});
    }

    Description leafOf(const Place& place, std::string label) const
    {
        return {nameOf(place.path),
                std::move(label),
                {.caption = Caption::Summary, .affectsLayout = place.selects, .role = Role::Value}};
    }

    void fill(Part& part, const types::Type& type, const Place& place)
    {
        part.size = type.size;
        part.most = type.most;
        part.inKey = place.inKey;
        part.path = place.inKey && !place.path.empty() ? place.path.substr(1) : "";
        if (type.isNumber())
            fillNumber(part, type, place);
        else if (type.kind == Kind::String || type.kind == Kind::LongDouble ||
                 (type.kind == Kind::Array && type.members.front().type->isOctet()))
            fillBytes(part, type, place);
        else if (type.kind == Kind::Array)
            fillArray(part, type, place);
        else
            fillMembers(part, type, place);
        if (place.optional)
            part.absent = &internGroup({m_sharedName.empty() ? "value.#absent" : std::string(m_sharedName),
                                        place.label,
                                        {.context = part.group, .role = Role::Absent}});
    }

    void fillNumber(Part& part, const types::Type& type, const Place& place)
    {
        constexpr std::array wireTypes{Type::Flag, Type::Unsigned, Type::Signed, Type::Float};
        const Type wireType = type.character      ? Type::Character
                              : type.bits.empty() ? wireTypes[static_cast<std::size_t>(type.kind)]
                                                  : Type::Hex;
        Description field = leafOf(place, place.label);
        field.names = type.enumerators;
        field.traits.initial = place.initial.value_or(type.enumerators.empty() ? 0 : type.enumerators.front().first);
        for (const types::Type::BitRange& range : type.bits)
            field.bits.push_back(&internBits(
                {nameOf(place.path + '.' + wordOf(range.name)), range.name, {.role = Role::Value}}, range.mask));
        const bool isWide = type.character && type.size == 2;
        part.isEnum = !type.enumerators.empty();
        part.number = &internNumber(field, wireType, static_cast<u8>(type.size));
        part.fourBytes[0] = isWide ? &internNumber(field, wireType, 4) : nullptr;
        m_layout.quirks |= isWide ? fourByteCharacters : 0;
        if (!place.framed)
            return;
        field.label = "value";
        part.group = &groupOf(place, Role::Holder);
        part.held = &internNumber(field, wireType, static_cast<u8>(type.size));
        part.fourBytes[1] = isWide ? &internNumber(field, wireType, 4) : nullptr;
    }

    void fillBytes(Part& part, const types::Type& type, const Place& place)
    {
        part.group = &groupOf(place, Role::Holder);
        Description field = leafOf(place, type.kind == Kind::Array    ? "bytes"
                                          : type.kind == Kind::String ? "text"
                                                                      : "value");
        if (type.kind != Kind::LongDouble && !type.wide) {
            field.traits.initialSize = type.size;
            part.kind = type.kind == Kind::String ? Part::Kind::String : Part::Kind::Octets;
            part.bytes[0] = &internOctets(field, type.kind == Kind::String ? Type::CString : Type::Blob);
            return;
        }
        part.kind = type.wide ? Part::Kind::WideString : Part::Kind::LongDouble;
        m_layout.quirks |= type.wide ? countsWideCharacters | fourByteCharacters : x87LongDouble;
        const auto first = static_cast<std::size_t>(type.wide ? Encoding::Utf16Be : Encoding::QuadBe);
        for (std::size_t i = 0; i < part.bytes.size(); ++i) {
            field.traits.coding = &intern(TextCoding{static_cast<Encoding>(first + i), false, type.size});
            part.bytes[i] = &internOctets(field, Type::Text);
        }
    }

    void fillArray(Part& part, const types::Type& type, const Place& place)
    {
        part.kind = Part::Kind::Array;
        part.group = &groupOf(place, Role::Array);
        part.delimited = {isDelimited(type, false), isDelimited(type, true)};
        m_layout.quirks |= part.delimited[0] != part.delimited[1] ? fewerDelimiters : 0;
        Part& element = memberOf(type.members.front(), {place.path, "item", place.inKey});
        // The dimensions of an array share one DHEADER.
        if (type.size != 0 && element.size != 0 && element.kind == Part::Kind::Array)
            element.delimited = {};
        part.parts = {&element};
    }

    void fillMembers(Part& part, const types::Type& type, const Place& place)
    {
        const bool isTop = m_open.empty();
        part.kind = type.kind == Kind::Union ? Part::Kind::Union : Part::Kind::Struct;
        part.group = &groupOf(place, type.kind == Kind::Union ? Role::Union : Role::Struct);
        part.extensibility = type.extensibility;
        m_layout.quirks |= type.extensibility == Extensibility::Unstated && !isTop ? finalByDefault : 0;
        isPlain = isPlain && type.extensibility <= Extensibility::Final;
        // The encapsulation may make the outermost type mutable, whatever it states.
        const bool framed = isTop || type.extensibility == Extensibility::Mutable;
        // With no key of its own, all of a nested struct is key.
        const bool hasKey = std::any_of(type.members.begin(), type.members.end(), std::mem_fn(&types::Member::key));
        m_open.push_back(&type);
        for (const types::Member& member : type.members) {
            isPlain = isPlain && !member.optional;
            m_layout.quirks |= member.optional || type.extensibility == Extensibility::Mutable ? keepsOrigin : 0;
            Place inner{place.path + '.' + wordOf(member.name), member.name,
                        isTop || hasKey ? member.key && (isTop || place.inKey) : place.inKey, framed || member.optional,
                        member.optional};
            inner.initial = initialOf(member);
            part.parts.push_back(&memberOf(member, inner));
        }
        for (std::size_t i = 0; type.discriminator && i <= type.members.size(); ++i) {
            // The last serves when no member is named, and selects the first.
            const types::Member* member = type.members.empty() ? nullptr : &type.members[i % type.members.size()];
            Part& discriminator = add(*type.discriminator, {place.path + "._d", "_d", place.inKey, framed, false, true,
                                                            member && !member->labels.empty() ? member->labels.front()
                                                                                              : unusedLabelOf(type)});
            addHeaders(discriminator, true);
            part.discriminators.push_back(&discriminator);
        }
        m_open.pop_back();
    }

    static std::optional<u64> initialOf(const types::Member& member)
    {
        const types::Type& type = *member.type;
        if (member.initial.empty() || !type.isNumber())
            return std::nullopt;
        const Type wireType = type.kind == Kind::Float    ? Type::Float
                              : type.kind == Kind::Signed ? Type::Signed
                                                          : Type::Flag;
        const Result<OwnedValue> value =
            parseValue(internNumber({"value.#initial", ""}, wireType, static_cast<u8>(type.size)), member.initial);
        return value ? std::optional(value->bits) : std::nullopt;
    }

    /// Inside a type that contains itself, each member is planned once, so deeper levels have the names of the second.
    Part& memberOf(const types::Member& member, const Place& place)
    {
        constexpr std::size_t mostParts = 200'000;
        const types::Type& type = member.type->resolved();
        const bool recurs = m_recurring || std::find(m_open.begin(), m_open.end(), &type) != m_open.end() ||
                            m_layout.parts.size() > mostParts || m_open.size() > types::deepestType ||
                            !m_sharedName.empty();
        if (const auto known = m_recurrent.find(&member); recurs && known != m_recurrent.end())
            return *known->second;
        Part& part = m_layout.parts.emplace_back();
        if (recurs)
            m_recurrent[&member] = &part;
        const bool outer = std::exchange(m_recurring, recurs);
        fill(part, type, place);
        m_recurring = outer;
        part.id = member.id.value_or(0);
        part.labels = member.labels;
        part.isDefault = member.isDefault;
        if (place.framed)
            addHeaders(part, member.key);
        return part;
    }

    CdrLayout& m_layout;
    std::string_view m_sharedName;
    std::vector<const types::Type*> m_open;
    std::map<const types::Member*, Part*> m_recurrent;
    bool m_recurring = false;
};

/// All that lies in an array or a union has one rank, and so keeps the order that it has on the wire.
void rank(const Part& part, std::size_t order, u32& next, bool shared, std::set<const Part*>& seen)
{
    if (!seen.insert(&part).second)
        return;
    const_cast<Part&>(part).ranks[order] = shared ? next : ++next;
    for (const Part* discriminator : part.discriminators)
        rank(*discriminator, order, next, true, seen);
    for (const Part* inner : keyMembersOf(part, order == 1))
        rank(*inner, order, next, shared || part.kind != Part::Kind::Struct, seen);
}

/// Where the largest value ends if it starts there. It stops counting once that is past `limit`.
u64 largestEnd(const Part& part, u64 start, u64 alignment, u32 depth = 0)
{
    constexpr u64 limit = 16;
    const auto after = [&](u64 size) { return start + paddingFor(start, std::min(size, alignment)) + size; };
    const bool counted = part.size == 0 && part.kind < Part::Kind::Struct;
    if (start > limit || depth > types::deepestType || (counted && part.most == 0))
        return limit + 1;
    u64 end = counted ? after(4) : start;
    switch (part.kind) {
    case Part::Kind::Number:
    case Part::Kind::LongDouble: return after(part.size);
    case Part::Kind::String: return end + part.most + 1;
    case Part::Kind::WideString: return end + u64{2} * part.most;
    case Part::Kind::Octets: return end + std::max(part.size, part.most);
    case Part::Kind::Array:
        for (u64 i = 0; i < std::min<u64>(std::max(part.size, part.most), limit + 1); ++i) {
            const u64 before = std::exchange(end, largestEnd(*part.parts.front(), end, alignment, depth + 1));
            if (end == before)
                break;
        }
        return end;
    default: break;
    }
    const u64 first = part.kind == Part::Kind::Union ? end = after(part.discriminators.front()->size) : 0;
    for (const Part* member : keyMembersOf(part, alignment == 4))
        end = std::max(end, largestEnd(*member, first ? first : end, alignment, depth + 1));
    return end;
}

void describeKey(CdrLayout& layout)
{
    layout.isKeyed = !keyMembersOf(*layout.root, false).empty();

    for (const std::size_t order : {0U, 1U}) {
        u32 next = 0;
        std::set<const Part*> seen;
        rank(*layout.root, order, next, false, seen);
        layout.hasLongKey[order] = largestEnd(*layout.root, 0, order == 0 ? 8 : 4) > 16;
    }
}

} // namespace

std::vector<const Part*> keyMembersOf(const Part& holder, bool byId)
{
    std::vector<const Part*> members;
    std::copy_if(holder.parts.begin(), holder.parts.end(), std::back_inserter(members), std::mem_fn(&Part::inKey));
    if (byId)
        std::stable_sort(members.begin(), members.end(),
                         [](const Part* left, const Part* right) { return left->id < right->id; });
    return members;
}

const CdrLayout& CdrLayout::of(const types::Type& type, std::string_view sharedName)
{
    static const QRegularExpression rosName("::(msg|srv|action)::");
    static const QRegularExpression requestName("_(Request|Response)_?$");
    static std::mutex mutex;
    static auto& layouts = *new std::map<std::string, CdrLayout>;
    const std::string description = fmt::format("{}\n{}\n{}", sharedName, type.name, types::idlText({&type}));
    const std::lock_guard lock(mutex);
    CdrLayout& layout = layouts[description];
    if (layout.root)
        return layout;
    CdrLayoutBuilder builder(layout, sharedName);
    layout.root = &builder.add(type, {"", sharedName.empty() ? "Value" : type.name});
    layout.usual = {.xcdr2 = !builder.isPlain, .top = std::max(type.extensibility, Extensibility::Final)};
    const QString name = QString::fromStdString(type.name);
    layout.ofRos = name.contains(rosName) || name.contains(requestName);
    layout.quirks |= name.contains(requestName) && (name.contains(rosName) || !name.contains(u':')) ? requestHeader : 0;
    describeKey(layout);
    return layout;
}

Quirks CdrLayout::sensitivity(const CdrEncoding& encoding) const
{
    const Quirks all = quirks | (encoding.keyOnly ? flatKeys : 0);
    return encoding.xcdr2 ? all & ~keepsOrigin : all & ~(finalByDefault | fewerDelimiters);
}

} // namespace reprowire::rtps::cdr
