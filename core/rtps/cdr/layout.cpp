#include "core/rtps/cdr/layout.h"

#include "core/rtps/cdr/headers.h"
#include "core/wire/registry.h"
#include "core/wire/value_text.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

namespace reprowire::rtps::cdr {

using namespace wire;
using Kind = types::Type::Kind;
using Encoding = TextCoding::Encoding;

namespace {

struct CdrMemberContext {
    /// The names of the enclosing members and of this one, as in ".pose.x".
    std::string path;
    std::string label;
    bool inKey = false;
    /// Whether a member header can come before the value.
    bool framed = false;
    bool optional = false;
    bool isDiscriminator = false;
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

    CdrPart& add(const types::Type& type, const CdrMemberContext& place)
    {
        CdrPart& part = m_layout.parts.emplace_back();
        fill(part, type, place);
        return part;
    }

    /// Whether stacks send the type as XCDR1 by default. They do if all of it is final and no member is optional.
    bool isPlain = true;

private:
    std::string nameOf(const std::string& path) const
    {
        return m_sharedName.empty() ? "value" + path
                                    : std::string(m_sharedName) + path.substr(std::min(path.rfind('.'), path.size()));
    }

    const Group& groupOf(const CdrMemberContext& place, Role role) const
    {
        const bool isTop = m_open.empty() && role != Role::Holder;
        return m_layout.fields.addGroup(
            {groupNameOf(place, role),
             place.label,
             {.caption = isTop ? Caption::None : Caption::Summary, .role = role, .nullable = place.optional}});
    }

    std::string groupNameOf(const CdrMemberContext& place, Role role) const
    {
        if (!m_sharedName.empty())
            return std::string(m_sharedName);
        switch (role) {
        case Role::Array: return "value.#array";
        case Role::Holder: return "value.#holder";
        case Role::Absent: return "value.#absent";
        default: return nameOf(place.path);
        }
    }

    FieldSpec leafOf(const CdrMemberContext& place, std::string label) const
    {
        return {nameOf(place.path),
                std::move(label),
                {.caption = Caption::Summary, .affectsLayout = place.isDiscriminator, .role = Role::Value}};
    }

    void fill(CdrPart& part, const types::Type& type, const CdrMemberContext& place)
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
            part.absent = &m_layout.fields.addGroup(
                {groupNameOf(place, Role::Absent), place.label, {.whenPresent = part.group, .role = Role::Absent}});
    }

    void fillNumber(CdrPart& part, const types::Type& type, const CdrMemberContext& place)
    {
        constexpr std::array wireTypes{FieldType::Flag, FieldType::Unsigned, FieldType::Signed, FieldType::Float};
        FieldType wireType = type.bits.empty() ? wireTypes[static_cast<std::size_t>(type.kind)] : FieldType::Hex;
        if (type.character)
            wireType = FieldType::Character;
        FieldSpec field = leafOf(place, place.label);
        field.names = type.enumerators;
        field.traits.initial = place.initial.value_or(type.enumerators.empty() ? 0 : type.enumerators.front().first);
        for (const types::Type::BitRange& range : type.bits)
            field.bits.push_back(&m_layout.fields.addBits(
                {nameOf(place.path + '.' + wordOf(range.name)), range.name, {.role = Role::Value}}, range.mask));
        const bool isWide = type.character && type.size == 2;
        part.isEnum = !type.enumerators.empty();
        part.number = &m_layout.fields.addNumber(field, wireType, static_cast<u8>(type.size));
        part.fourBytes[0] = isWide ? &m_layout.fields.addNumber(field, wireType, 4) : nullptr;
        m_layout.quirks |= isWide ? fourByteCharacters : 0;
        if (!place.framed)
            return;
        field.label = "value";
        part.group = &groupOf(place, Role::Holder);
        part.held = &m_layout.fields.addNumber(field, wireType, static_cast<u8>(type.size));
        part.fourBytes[1] = isWide ? &m_layout.fields.addNumber(field, wireType, 4) : nullptr;
    }

    void fillBytes(CdrPart& part, const types::Type& type, const CdrMemberContext& place)
    {
        part.group = &groupOf(place, Role::Holder);
        FieldSpec field = leafOf(place, type.kind == Kind::String ? "text" : "bytes");
        if (type.kind == Kind::LongDouble)
            field.label = "value";
        if (type.kind != Kind::LongDouble && !type.wide) {
            field.traits.initialSize = type.size;
            part.kind = type.kind == Kind::String ? CdrPart::Kind::String : CdrPart::Kind::Octets;
            part.bytes[0] =
                &m_layout.fields.addOctets(field, type.kind == Kind::String ? FieldType::CString : FieldType::Blob);
            return;
        }
        part.kind = type.wide ? CdrPart::Kind::WideString : CdrPart::Kind::LongDouble;
        m_layout.quirks |= type.wide ? countsWideCharacters | fourByteCharacters : x87LongDouble;
        const auto first = static_cast<std::size_t>(type.wide ? Encoding::Utf16Be : Encoding::QuadBe);
        for (std::size_t i = 0; i < part.bytes.size(); ++i) {
            field.coding = TextCoding{static_cast<Encoding>(first + i), false, type.size};
            part.bytes[i] = &m_layout.fields.addOctets(field, FieldType::Text);
        }
    }

    void fillArray(CdrPart& part, const types::Type& type, const CdrMemberContext& place)
    {
        part.kind = CdrPart::Kind::Array;
        part.group = &groupOf(place, Role::Array);
        part.delimited = {isDelimited(type, false), isDelimited(type, true)};
        m_layout.quirks |= part.delimited[0] != part.delimited[1] ? fewerDelimiters : 0;
        CdrPart& element = memberOf(type.members.front(), {place.path, "item", place.inKey});
        // The dimensions of an array share one DHEADER.
        if (type.size != 0 && element.size != 0 && element.kind == CdrPart::Kind::Array)
            element.delimited = {};
        part.parts = {&element};
    }

    void fillMembers(CdrPart& part, const types::Type& type, const CdrMemberContext& place)
    {
        const bool isTop = m_open.empty();
        part.kind = type.kind == Kind::Union ? CdrPart::Kind::Union : CdrPart::Kind::Struct;
        part.group = &groupOf(place, type.kind == Kind::Union ? Role::Union : Role::Struct);
        part.extensibility = type.extensibility;
        m_layout.quirks |= type.extensibility == Extensibility::Unstated && !isTop ? finalByDefault : 0;
        isPlain = isPlain && type.extensibility <= Extensibility::Final;
        // The encapsulation may make the outermost type mutable, whatever it states.
        const bool framed = isTop || type.extensibility == Extensibility::Mutable;
        // If a nested struct has no key member, all of its members belong to the key.
        const bool hasKey = std::any_of(type.members.begin(), type.members.end(), std::mem_fn(&types::Member::key));
        m_open.push_back(&type);
        for (const types::Member& member : type.members) {
            isPlain = isPlain && !member.optional;
            m_layout.quirks |= member.optional || type.extensibility == Extensibility::Mutable ? keepsOrigin : 0;
            CdrMemberContext inner{place.path + '.' + wordOf(member.name), member.name,
                                   isTop || hasKey ? member.key && (isTop || place.inKey) : place.inKey,
                                   framed || member.optional, member.optional};
            inner.initial = initialOf(member);
            part.parts.push_back(&memberOf(member, inner));
        }
        for (std::size_t i = 0; type.discriminator && i <= type.members.size(); ++i) {
            // The last discriminator is used when no member is named. Its initial value selects the first member.
            const types::Member* member = type.members.empty() ? nullptr : &type.members[i % type.members.size()];
            CdrPart& discriminator =
                add(*type.discriminator,
                    {place.path + "._d", "_d", place.inKey, framed, false, true,
                     member && !member->labels.empty() ? member->labels.front() : unusedLabelOf(type)});
            addHeaders(m_layout.fields, discriminator, true);
            part.discriminators.push_back(&discriminator);
        }
        m_open.pop_back();
    }

    static std::optional<u64> initialOf(const types::Member& member)
    {
        const types::Type& type = *member.type;
        if (member.initial.empty() || !type.isNumber())
            return std::nullopt;
        // A flag takes "true" and "false" as well as unsigned numbers.
        constexpr std::array wireTypes{FieldType::Flag, FieldType::Flag, FieldType::Signed, FieldType::Float};
        FieldPool temporary(nullptr);
        const Field& field = temporary.addNumber({"value.#initial", ""}, wireTypes[static_cast<std::size_t>(type.kind)],
                                                 static_cast<u8>(type.size));
        const Result<OwnedValue> value = parseValue(field, member.initial);
        return value ? std::optional(value->bits) : std::nullopt;
    }

    /// In a recursive type each member is laid out only once, so the deeper levels share the names of the second level.
    CdrPart& memberOf(const types::Member& member, const CdrMemberContext& place)
    {
        constexpr std::size_t mostParts = 200'000;
        const types::Type& type = member.type->resolved();
        const bool recurs = m_recurring || std::find(m_open.begin(), m_open.end(), &type) != m_open.end() ||
                            m_layout.parts.size() > mostParts || m_open.size() > types::deepestType ||
                            !m_sharedName.empty();
        if (const auto known = m_recurrent.find(&member); recurs && known != m_recurrent.end())
            return *known->second;
        CdrPart& part = m_layout.parts.emplace_back();
        if (recurs)
            m_recurrent[&member] = &part;
        const bool outer = std::exchange(m_recurring, recurs);
        fill(part, type, place);
        m_recurring = outer;
        part.id = member.id.value_or(0);
        part.labels = member.labels;
        part.isDefault = member.isDefault;
        if (place.framed)
            addHeaders(m_layout.fields, part, member.key);
        return part;
    }

    CdrLayout& m_layout;
    std::string_view m_sharedName;
    std::vector<const types::Type*> m_open;
    std::map<const types::Member*, CdrPart*> m_recurrent;
    bool m_recurring = false;
};

/// Sets `CdrPart::ranks`. All parts inside one array or union share a rank, so they keep their order on the wire.
void rank(const CdrPart& part, std::size_t order, u32& next, bool shared, std::set<const CdrPart*>& seen)
{
    if (!seen.insert(&part).second)
        return;
    const_cast<CdrPart&>(part).ranks[order] = shared ? next : ++next;
    for (const CdrPart* discriminator : part.discriminators)
        rank(*discriminator, order, next, true, seen);
    for (const CdrPart* inner : keyMembersOf(part, order == 1))
        rank(*inner, order, next, shared || part.kind != CdrPart::Kind::Struct, seen);
}

/// The offset at which the largest value of the part ends if it begins at `start`. A result over 16 is not exact.
u64 largestEnd(const CdrPart& part, u64 start, u64 alignment, u32 depth = 0)
{
    constexpr u64 limit = 16;
    const auto after = [&](u64 size) { return start + paddingFor(start, std::min(size, alignment)) + size; };
    const bool counted = part.size == 0 && part.kind < CdrPart::Kind::Struct;
    if (start > limit || depth > types::deepestType || (counted && part.most == 0))
        return limit + 1;
    u64 end = counted ? after(4) : start;
    switch (part.kind) {
    case CdrPart::Kind::Number:
    case CdrPart::Kind::LongDouble: return after(part.size);
    case CdrPart::Kind::String: return end + part.most + 1;
    case CdrPart::Kind::WideString: return end + u64{2} * part.most;
    case CdrPart::Kind::Octets: return end + std::max(part.size, part.most);
    case CdrPart::Kind::Array:
        for (u64 i = 0; i < std::min<u64>(std::max(part.size, part.most), limit + 1); ++i) {
            const u64 before = std::exchange(end, largestEnd(*part.parts.front(), end, alignment, depth + 1));
            if (end == before)
                break;
        }
        return end;
    default: break;
    }
    const u64 first = part.kind == CdrPart::Kind::Union ? end = after(part.discriminators.front()->size) : 0;
    for (const CdrPart* member : keyMembersOf(part, alignment == 4))
        end = std::max(end, largestEnd(*member, first ? first : end, alignment, depth + 1));
    return end;
}

bool isRequestOrResponse(std::string_view typeName)
{
    if (typeName.ends_with('_'))
        typeName.remove_suffix(1);
    return typeName.ends_with("_Request") || typeName.ends_with("_Response");
}

void describeKey(CdrLayout& layout)
{
    layout.isKeyed = !keyMembersOf(*layout.root, false).empty();

    for (const std::size_t order : {0U, 1U}) {
        u32 next = 0;
        std::set<const CdrPart*> seen;
        rank(*layout.root, order, next, false, seen);
        layout.hasLongKey[order] = largestEnd(*layout.root, 0, order == 0 ? 8 : 4) > 16;
    }
}

} // namespace

std::vector<const CdrPart*> keyMembersOf(const CdrPart& holder, bool byId)
{
    std::vector<const CdrPart*> members;
    std::copy_if(holder.parts.begin(), holder.parts.end(), std::back_inserter(members), std::mem_fn(&CdrPart::inKey));
    if (byId)
        std::stable_sort(members.begin(), members.end(),
                         [](const CdrPart* left, const CdrPart* right) { return left->id < right->id; });
    return members;
}

CdrLayout::CdrLayout(const types::Type& type, const DescriptorOwner* owner, std::string_view sharedName) : fields(owner)
{
    CdrLayoutBuilder builder(*this, sharedName);
    root = &builder.add(type, {"", sharedName.empty() ? "Value" : type.name});
    usual = {.xcdr2 = !builder.isPlain, .top = std::max(type.extensibility, Extensibility::Final)};
    const bool inRosModule = hasRosModule(type.name);
    const bool isCall = isRequestOrResponse(type.name);
    ofRos = inRosModule || isCall;
    if (isCall && (inRosModule || type.name.find(':') == std::string::npos))
        quirks |= requestHeader;
    describeKey(*this);
}

bool hasRosModule(std::string_view typeName)
{
    return std::ranges::any_of(std::array{"::msg::", "::srv::", "::action::"},
                               [&](const char* name) { return typeName.find(name) != std::string_view::npos; });
}

Quirks CdrLayout::sensitivity(const CdrEncoding& encoding) const
{
    const Quirks all = quirks | (encoding.keyOnly ? flatKeys : 0);
    return encoding.xcdr2 ? all & ~keepsOrigin : all & ~(finalByDefault | fewerDelimiters);
}

} // namespace reprowire::rtps::cdr
