#include "core/someip/payload_layout.h"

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
    Layout settings;
    /// The width of every length field in a tagged struct.
    std::optional<u8> taggedWidth{};
    /// Set for a tagged member.
    std::optional<u32> dataId{};
};

class PayloadLayoutBuilder {
public:
    explicit PayloadLayoutBuilder(const Alternative& alternative) : m_alternative(alternative) {}

    PayloadLayout layout(const types::Type& type, Place place, bool isTop = false) const
    {
        const Layout& settings = place.settings = place.settings.with(type.layout);
        const bool little = (settings.order == ByteOrder::Little) != m_alternative.swapsOrder;
        PayloadLayout layout{.order = little ? ByteOrder::Little : ByteOrder::Big,
                             .lengthWidth = isTop ? u8{0} : widthOf(type, place),
                             .size = type.size,
                             .least = type.least,
                             .most = type.most};
        const bool wrapped = layout.lengthWidth != 0 || place.dataId;
        if (type.isNumber())
            layOutNumber(type, place, wrapped, layout);
        else if (type.kind == Kind::String || (type.kind == Kind::Array && type.members.front().type->isOctet()))
            layOutBytes(type, place, wrapped, layout);
        else
            layOutGroup(type, place, isTop, layout);
        if (wrapped && !layout.group)
            layout.group =
                &internGroup({"value.#holder", place.label, {.caption = Caption::Summary, .role = Role::Holder}});
        if (place.dataId) {
            const u32 wireType = type.isNumber() ? static_cast<u32>(std::countr_zero(type.size))
                                 : settings.dynamicLength == true
                                     ? 5 + static_cast<u32>(std::countr_zero(layout.lengthWidth))
                                     : 4;
            layout.tag = &internNumber(
                {"value.#tag",
                 "Tag",
                 {.affectsLayout = true, .alwaysBigEndian = true, .initial = wireType << 12 | *place.dataId},
                 {},
                 {&internBits({"value.#wire_type", "Wire type"}, 0x7000),
                  &internBits({"value.#data_id", "Data ID"}, 0x0FFF)}},
                Type::Hex, 2);
        }
        return layout;
    }

private:
    u8 widthOf(const types::Type& type, const Place& place) const
    {
        const Layout& settings = place.settings;
        const bool isSequence = type.kind == Kind::String || type.kind == Kind::Array;
        if (type.isNumber())
            return 0;
        if (place.dataId)
            return m_alternative.lengthWidth.value_or(place.taggedWidth.value_or(4));
        if (type.kind == Kind::Struct) {
            const u8 width =
                m_alternative.structLength.value_or(type.length.value_or(settings.structLength.value_or(0)));
            return type.tagged && width == 0 && !type.length ? taggedWidthOf(type, place) : width;
        }
        const std::optional<u8> general = type.kind == Kind::String  ? settings.stringLength
                                          : type.kind == Kind::Array ? settings.arrayLength
                                                                     : settings.unionLength;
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
             {place.taggedWidth, type.length, place.settings.structLength, place.settings.arrayLength}) {
            if (width.value_or(0) != 0)
                return width.value_or(0);
        }
        return 4;
    }

    static Description leafOf(const Place& place, bool wrapped, const char* inner)
    {
        return {place.path, wrapped ? inner : place.label, {.caption = Caption::Summary, .role = Role::Value}};
    }

    static void layOutNumber(const types::Type& type, const Place& place, bool wrapped, PayloadLayout& layout)
    {
        constexpr std::array wireTypes{Type::Flag, Type::Unsigned, Type::Signed, Type::Float};
        Description field = leafOf(place, wrapped, "value");
        field.names = type.enumerators;
        field.traits.initial = type.enumerators.empty() ? 0 : type.enumerators.front().first;
        for (const types::Type::BitRange& range : type.bits)
            field.bits.push_back(
                &internBits({place.path + '.' + wordOf(range.name), range.name, {.role = Role::Value}}, range.mask));
        layout.number =
            &internNumber(field, type.bits.empty() ? wireTypes[static_cast<std::size_t>(type.kind)] : Type::Hex,
                          static_cast<u8>(type.size));
    }

    void layOutBytes(const types::Type& type, const Place& place, bool wrapped, PayloadLayout& layout) const
    {
        const bool isText = type.kind == Kind::String;
        Description field = leafOf(place, wrapped, isText ? "text" : "bytes");
        layout.kind = isText ? PayloadLayout::Kind::String : PayloadLayout::Kind::Octets;
        if (isText)
            field.traits.coding =
                &intern(TextCoding{place.settings.encoding.value_or(TextCoding::Encoding::Utf8),
                                   place.settings.legacyStrings != true && !m_alternative.legacyStrings, type.size});
        else
            field.traits.initialSize = type.size ? type.size : std::min(type.least, u32{UINT16_MAX});
        layout.bytes = &internOctets(field, isText ? Type::Text : Type::Blob);
    }

    void layOutGroup(const types::Type& type, const Place& place, bool isTop, PayloadLayout& layout) const
    {
        layout.kind = type.kind == Kind::Array   ? PayloadLayout::Kind::Array
                      : type.kind == Kind::Union ? PayloadLayout::Kind::Union
                                                 : PayloadLayout::Kind::Struct;
        layout.tagged = type.tagged;
        layout.taggedWidth = m_alternative.lengthWidth.value_or(taggedWidthOf(type, place));
        Description group{type.kind == Kind::Array ? "value.#array" : place.path,
                          place.label,
                          {.caption = Caption::Summary,
                           .role = type.kind == Kind::Array   ? Role::Array
                                   : type.kind == Kind::Union ? Role::Union
                                                              : Role::Struct}};
        for (const types::Member& member : type.members) {
            Place inner{type.kind == Kind::Array ? place.path : place.path + '.' + wordOf(member.name),
                        type.kind == Kind::Array ? "item" : member.name, place.settings,
                        type.tagged ? layout.taggedWidth : place.taggedWidth, type.tagged ? member.id : std::nullopt};
            PayloadLayout& part = layout.parts.emplace_back(this->layout(*member.type, std::move(inner)));
            part.id = member.id.value_or(0);
            part.optional = member.optional && type.tagged;
            if (part.optional)
                group.names.emplace_back(part.id, member.name);
            const u8 alignment = place.settings.alignment.value_or(1);
            if (type.kind == Kind::Struct && !type.tagged && !place.taggedWidth && alignment > 1 && part.varies() &&
                &member != &type.members.back())
                part.padding =
                    &internOctets({"value.#padding", "Padding", {.derived = Derived::Padding, .alignment = alignment}});
        }
        if (type.kind == Kind::Union)
            layOutUnion(type, place, layout);
        if (isTop)
            group.traits.caption = Caption::None;
        layout.group = &internGroup(group);
    }

    static void layOutUnion(const types::Type& type, const Place& place, PayloadLayout& layout)
    {
        Description selector{"value.#selector",
                             "Selector",
                             {.affectsLayout = true,
                              .initial = type.members.empty() ? 0 : type.members.front().id.value_or(0),
                              .role = Role::Selector}};
        for (const types::Member& member : type.members)
            selector.names.emplace_back(member.id.value_or(0), member.name);
        layout.selector = &internNumber(selector, Type::Unsigned, place.settings.selector.value_or(4));
        layout.filler =
            &internOctets({"value.#filler", "Padding", {.derived = Derived::Filler, .filledSize = type.size}});
        layout.allowsNull = type.allowsNull;
        layout.selectorFirst = place.settings.selectorFirst == true && !place.dataId;
        layout.lengthCoversSelector = place.dataId || place.settings.lengthCoversSelector == true;
    }

    const Alternative& m_alternative;
};

} // namespace

bool PayloadLayout::varies() const
{
    return tagged || (size == 0 && kind != Kind::Struct) ||
           (kind != Kind::Union && std::any_of(parts.begin(), parts.end(), std::mem_fn(&PayloadLayout::varies)));
}

PayloadLayout layoutFor(const types::Type& arguments, const Layout& settings, const Alternative& alternative)
{
    return PayloadLayoutBuilder(alternative).layout(arguments, {"value", "Value", settings}, true);
}

const Group& valuesGroup()
{
    static const Group& group = internGroup({"value", "Value", {.role = Role::Struct}});
    return group;
}

} // namespace reprowire::someip
