#include "core/someip/plan.h"

#include "core/wire/interned.h"

#include "core/wire/registry.h"
#include "core/wire/text_coding.h"
#include <bit>
#include <functional>

namespace reprowire::someip {

using namespace wire;
using types::Layout;
using Kind = types::Type::Kind;

namespace {

struct Place {
    /// The filter name.
    std::string path;
    std::string label;
    Layout layout;
    /// The width of every length field in a tagged struct.
    std::optional<u8> taggedWidth{};
    /// Set for a tagged member.
    std::optional<u32> dataId{};
};

class Planner {
public:
    explicit Planner(const Alternative& alternative) : m_alternative(alternative) {}

    Plan plan(const types::Type& type, Place place, bool isTop = false) const
    {
        const Layout& layout = place.layout = place.layout.with(type.layout);
        const bool little = (layout.order == ByteOrder::Little) != m_alternative.swapsOrder;
        Plan plan{.order = little ? ByteOrder::Little : ByteOrder::Big,
                  .lengthWidth = isTop ? u8{0} : widthOf(type, place),
                  .size = type.size,
                  .least = type.least,
                  .most = type.most};
        const bool wrapped = plan.lengthWidth != 0 || place.dataId;
        if (type.isNumber())
            planNumber(type, place, wrapped, plan);
        else if (type.kind == Kind::String || (type.kind == Kind::Array && type.members.front().type->isOctet()))
            planBytes(type, place, wrapped, plan);
        else
            planGroup(type, place, isTop, plan);
        if (wrapped && !plan.group)
            plan.group =
                &internGroup({"value.#holder", place.label, {.caption = Caption::Summary, .role = Role::Holder}});
        if (place.dataId) {
            const u32 wireType = type.isNumber() ? static_cast<u32>(std::countr_zero(type.size))
                                 : layout.dynamicLength == true
                                     ? 5 + static_cast<u32>(std::countr_zero(plan.lengthWidth))
                                     : 4;
            plan.tag =
                &internNumber({"value.#tag",
                               "Tag",
                               {.shapes = true, .alwaysBigEndian = true, .initial = wireType << 12 | *place.dataId},
                               {},
                               {&internBits({"value.#wire_type", "Wire type"}, 0x7000),
                                &internBits({"value.#data_id", "Data ID"}, 0x0FFF)}},
                              Type::Hex, 2);
        }
        return plan;
    }

private:
    u8 widthOf(const types::Type& type, const Place& place) const
    {
        const Layout& layout = place.layout;
        const bool isSequence = type.kind == Kind::String || type.kind == Kind::Array;
        if (type.isNumber())
            return 0;
        if (place.dataId)
            return m_alternative.lengthWidth.value_or(place.taggedWidth.value_or(4));
        if (type.kind == Kind::Struct) {
            const u8 width = m_alternative.structLength.value_or(type.length.value_or(layout.structLength.value_or(0)));
            return type.tagged && width == 0 && !type.length ? taggedWidthOf(type, place) : width;
        }
        const std::optional<u8> general = type.kind == Kind::String  ? layout.stringLength
                                          : type.kind == Kind::Array ? layout.arrayLength
                                                                     : layout.unionLength;
        u8 width = general.value_or(4);
        if (isSequence)
            width = type.size == 0 ? width == 0 ? 4 : width : type.kind == Kind::Array ? general.value_or(0) : 0;
        width = type.length.value_or(width);
        return width == 0 ? 0 : m_alternative.lengthWidth.value_or(width);
    }

    /// PRS_SOMEIP_00243: set on the outermost tagged struct, and inherited.
    static u8 taggedWidthOf(const types::Type& type, const Place& place)
    {
        for (const std::optional<u8> width :
             {place.taggedWidth, type.length, place.layout.structLength, place.layout.arrayLength}) {
            if (width.value_or(0) != 0)
                return width.value_or(0);
        }
        return 4;
    }

    static Description leafOf(const Place& place, bool wrapped, const char* inner)
    {
        return {place.path, wrapped ? inner : place.label, {.caption = Caption::Summary, .role = Role::Value}};
    }

    static void planNumber(const types::Type& type, const Place& place, bool wrapped, Plan& plan)
    {
        constexpr std::array wireTypes{Type::Flag, Type::Unsigned, Type::Signed, Type::Float};
        Description field = leafOf(place, wrapped, "value");
        field.names = type.enumerators;
        field.traits.initial = type.enumerators.empty() ? 0 : type.enumerators.front().first;
        for (const types::Type::BitRange& range : type.bits)
            field.bits.push_back(
                &internBits({place.path + '.' + wordOf(range.name), range.name, {.role = Role::Value}}, range.mask));
        plan.number =
            &internNumber(field, type.bits.empty() ? wireTypes[static_cast<std::size_t>(type.kind)] : Type::Hex,
                          static_cast<u8>(type.size));
    }

    void planBytes(const types::Type& type, const Place& place, bool wrapped, Plan& plan) const
    {
        const bool isText = type.kind == Kind::String;
        Description field = leafOf(place, wrapped, isText ? "text" : "bytes");
        plan.kind = isText ? Plan::Kind::String : Plan::Kind::Octets;
        if (isText)
            field.traits.coding =
                &intern(TextCoding{place.layout.encoding.value_or(TextCoding::Encoding::Utf8),
                                   place.layout.legacyStrings != true && !m_alternative.legacyStrings, type.size});
        else
            field.traits.initialSize = type.size ? type.size : std::min(type.least, u32{UINT16_MAX});
        plan.bytes = &internOctets(field, isText ? Type::Text : Type::Blob);
    }

    void planGroup(const types::Type& type, const Place& place, bool isTop, Plan& plan) const
    {
        plan.kind = type.kind == Kind::Array   ? Plan::Kind::Array
                    : type.kind == Kind::Union ? Plan::Kind::Union
                                               : Plan::Kind::Struct;
        plan.tagged = type.tagged;
        plan.taggedWidth = m_alternative.lengthWidth.value_or(taggedWidthOf(type, place));
        Description group{type.kind == Kind::Array ? "value.#array" : place.path,
                          place.label,
                          {.caption = Caption::Summary,
                           .role = type.kind == Kind::Array   ? Role::Array
                                   : type.kind == Kind::Union ? Role::Union
                                                              : Role::Struct}};
        for (const types::Member& member : type.members) {
            Place inner{type.kind == Kind::Array ? place.path : place.path + '.' + wordOf(member.name),
                        type.kind == Kind::Array ? "item" : member.name, place.layout,
                        type.tagged ? plan.taggedWidth : place.taggedWidth, type.tagged ? member.id : std::nullopt};
            Plan& part = plan.parts.emplace_back(this->plan(*member.type, std::move(inner)));
            part.id = member.id.value_or(0);
            part.optional = member.optional && type.tagged;
            if (part.optional)
                group.names.emplace_back(part.id, member.name);
            const u8 alignment = place.layout.alignment.value_or(1);
            if (type.kind == Kind::Struct && !type.tagged && !place.taggedWidth && alignment > 1 && part.varies() &&
                &member != &type.members.back())
                part.padding =
                    &internOctets({"value.#padding", "Padding", {.derived = Derived::Padding, .bias = alignment}});
        }
        if (type.kind == Kind::Union)
            planUnion(type, place, plan);
        if (isTop)
            group.traits.caption = Caption::None;
        plan.group = &internGroup(group);
    }

    static void planUnion(const types::Type& type, const Place& place, Plan& plan)
    {
        Description selector{"value.#selector",
                             "Selector",
                             {.shapes = true,
                              .initial = type.members.empty() ? 0 : type.members.front().id.value_or(0),
                              .role = Role::Selector}};
        for (const types::Member& member : type.members)
            selector.names.emplace_back(member.id.value_or(0), member.name);
        plan.selector = &internNumber(selector, Type::Unsigned, place.layout.selector.value_or(4));
        plan.filler = &internOctets(
            {"value.#filler", "Padding", {.derived = Derived::Filler, .bias = static_cast<int>(type.size)}});
        plan.allowsNull = type.allowsNull;
        plan.selectorFirst = place.layout.selectorFirst == true && !place.dataId;
        plan.lengthCoversSelector = place.dataId || place.layout.lengthCoversSelector == true;
    }

    const Alternative& m_alternative;
};

} // namespace

bool Plan::varies() const
{
    return tagged || (size == 0 && kind != Kind::Struct) ||
           (kind != Kind::Union && std::any_of(parts.begin(), parts.end(), std::mem_fn(&Plan::varies)));
}

Plan planFor(const types::Type& arguments, const Layout& layout, const Alternative& alternative)
{
    return Planner(alternative).plan(arguments, {"value", "Value", layout}, true);
}

const Group& valuesGroup()
{
    static const Group& group = internGroup({"value", "Value", {.role = Role::Struct}});
    return group;
}

} // namespace reprowire::someip
