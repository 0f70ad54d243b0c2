#include "core/someip/payload_layout.h"

#include "core/wire/field_pool.h"
#include "core/wire/registry.h"
#include "core/wire/text_coding.h"

#include <bit>
#include <functional>
#include <utility>

namespace reprowire::someip {

using namespace wire;
using types::Layout;
using Kind = types::Type::Kind;

namespace {

/// The layout of the arguments of one kind of message. It owns the descriptors that the layout points at.
struct ArgumentsLayout final : wire::DescriptorOwner {
    wire::FieldPool fields{this};
    PayloadLayout root{};
};

struct SomeIpMemberContext {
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
    PayloadLayoutBuilder(FieldPool& fields, const SettingsVariant& variant) : m_fields(fields), m_variant(variant) {}

    PayloadLayout layout(const types::Type& type, SomeIpMemberContext place, bool isTop = false) const
    {
        const Layout& settings = place.settings = place.settings.with(type.layout);
        const bool little = (settings.order == ByteOrder::Little) != m_variant.swapsOrder;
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
                &m_fields.addGroup({"value.#holder", place.label, {.caption = Caption::Summary, .role = Role::Holder}});
        if (place.dataId) {
            u32 wireType = 4;
            if (type.isNumber())
                wireType = static_cast<u32>(std::countr_zero(type.size));
            else if (settings.dynamicLength == true)
                wireType = 5 + static_cast<u32>(std::countr_zero(layout.lengthWidth));
            layout.tag = &m_fields.addNumber(
                {"value.#tag",
                 "Tag",
                 {.affectsLayout = true, .alwaysBigEndian = true, .initial = wireType << 12 | *place.dataId},
                 {},
                 {&m_fields.addBits({"value.#wire_type", "Wire type"}, 0x7000),
                  &m_fields.addBits({"value.#data_id", "Data ID"}, 0x0FFF)}},
                FieldType::Hex, 2);
        }
        return layout;
    }

private:
    u8 widthOf(const types::Type& type, const SomeIpMemberContext& place) const
    {
        const Layout& settings = place.settings;
        const bool isSequence = type.kind == Kind::String || type.kind == Kind::Array;
        if (type.isNumber())
            return 0;
        if (place.dataId)
            return m_variant.lengthWidth.value_or(place.taggedWidth.value_or(4));
        if (type.kind == Kind::Struct) {
            const u8 width = m_variant.structLength.value_or(type.length.value_or(settings.structLength.value_or(0)));
            return type.tagged && width == 0 && !type.length ? taggedWidthOf(type, place) : width;
        }
        const std::optional<u8> general = type.kind == Kind::String ? settings.stringLength : settings.arrayLength;
        u8 width = 0;
        if (!isSequence)
            width = settings.unionLength.value_or(4);
        else if (type.size == 0)
            width = general.value_or(0) == 0 ? u8{4} : general.value_or(0);
        else if (type.kind == Kind::Array)
            width = general.value_or(0);
        width = type.length.value_or(width);
        return width == 0 ? 0 : m_variant.lengthWidth.value_or(width);
    }

    /// PRS_SOMEIP_00243: the width is set on the outermost tagged struct, and nested structs inherit it.
    static u8 taggedWidthOf(const types::Type& type, const SomeIpMemberContext& place)
    {
        for (const std::optional<u8> width :
             {place.taggedWidth, type.length, place.settings.structLength, place.settings.arrayLength}) {
            if (width.value_or(0) != 0)
                return width.value_or(0);
        }
        return 4;
    }

    static FieldSpec leafOf(const SomeIpMemberContext& place, bool wrapped, const char* inner)
    {
        return {place.path, wrapped ? inner : place.label, {.caption = Caption::Summary, .role = Role::Value}};
    }

    static FieldType fieldTypeOf(const types::Type& number)
    {
        constexpr std::array fieldTypes{FieldType::Flag, FieldType::Unsigned, FieldType::Signed, FieldType::Float};
        return number.bits.empty() ? fieldTypes.at(static_cast<std::size_t>(number.kind)) : FieldType::Hex;
    }

    /// `size` is that of the PDU, or 0 if the members end with their last byte.
    PayloadLayout layOutPacked(std::span<const types::Member> members, const SomeIpMemberContext& holder,
                               u32 size) const
    {
        PayloadLayout layout{.kind = PayloadLayout::Kind::Packed, .size = size};
        std::vector<BitPlace> places;
        for (const types::Member& member : members) {
            const types::Type& type = *member.type;
            const BitPlace& place = places.emplace_back(member.place.value_or(BitPlace()));
            FieldSpec field = leafOf({holder.path + '.' + wordOf(member.name), member.name, {}}, false, "");
            field.traits.choice = "0";
            field.traits.initialSize = type.isNumber() ? 0 : place.count / 8;
            field.names = type.enumerators;
            field.scaling = type.scaling;
            field.place = place;
            layout.packed.values.push_back(&m_fields.addGenerated(
                field, type.isNumber() ? fieldTypeOf(type) : FieldType::Blob, static_cast<u8>(type.size)));
            layout.size = std::max(layout.size, place.byteCount());
        }
        if (leavesBitsUnused(places, layout.size))
            layout.packed.unused = &m_fields.addGenerated(
                {"value.#unused_bits", "Unused bits", {.choice = "0", .initialSize = layout.size}}, FieldType::Blob, 0);
        layout.bytes = layout.packed.bytes =
            &m_fields.addOctets({"value.#packed_bits",
                                 "Packed bits",
                                 {.derived = Derived::Rule, .compute = computePackedBits, .initialSize = layout.size}});
        return layout;
    }

    void layOutNumber(const types::Type& type, const SomeIpMemberContext& place, bool wrapped,
                      PayloadLayout& layout) const
    {
        FieldSpec field = leafOf(place, wrapped, "value");
        field.names = type.enumerators;
        field.scaling = type.scaling;
        field.traits.initial = type.enumerators.empty() ? 0 : type.enumerators.front().first;
        for (const types::Type::BitRange& range : type.bits)
            field.bits.push_back(&m_fields.addBits(
                {place.path + '.' + wordOf(range.name), range.name, {.role = Role::Value}}, range.mask));
        layout.number = &m_fields.addNumber(field, fieldTypeOf(type), static_cast<u8>(type.size));
    }

    void layOutBytes(const types::Type& type, const SomeIpMemberContext& place, bool wrapped,
                     PayloadLayout& layout) const
    {
        const bool isText = type.kind == Kind::String;
        FieldSpec field = leafOf(place, wrapped, isText ? "text" : "bytes");
        layout.kind = isText ? PayloadLayout::Kind::String : PayloadLayout::Kind::Octets;
        if (isText)
            field.coding =
                TextCoding{place.settings.encoding.value_or(TextCoding::Encoding::Utf8),
                           place.settings.legacyStrings != true && !m_variant.legacyStrings, type.size, type.partly};
        else
            field.traits.initialSize = type.size ? type.size : std::min(type.least, u32{UINT16_MAX});
        layout.bytes = &m_fields.addOctets(field, isText ? FieldType::Text : FieldType::Blob);
    }

    void layOutGroup(const types::Type& type, const SomeIpMemberContext& place, bool isTop, PayloadLayout& layout) const
    {
        layout.kind = type.kind == Kind::Union ? PayloadLayout::Kind::Union : PayloadLayout::Kind::Struct;
        Role role = type.kind == Kind::Union ? Role::Union : Role::Struct;
        if (type.kind == Kind::Array) {
            layout.kind = PayloadLayout::Kind::Array;
            layout.countsElements = m_variant.countsElements;
            role = Role::Array;
        }
        layout.tagged = type.tagged;
        layout.taggedWidth = m_variant.lengthWidth.value_or(taggedWidthOf(type, place));
        FieldSpec group{type.kind == Kind::Array ? "value.#array" : place.path,
                        place.label,
                        {.caption = Caption::Summary, .role = role}};
        for (auto next = type.members.begin(); next != type.members.end();) {
            if (const auto end =
                    std::find_if(next, type.members.end(), [](const types::Member& one) { return !one.place; });
                end != next) {
                layout.parts.push_back(layOutPacked({std::exchange(next, end), end}, place, type.size));
                continue;
            }
            const types::Member& member = *next++;
            SomeIpMemberContext inner{type.kind == Kind::Array ? place.path : place.path + '.' + wordOf(member.name),
                                      type.kind == Kind::Array ? "item" : member.name, place.settings,
                                      type.tagged ? member.taggedWidth.value_or(layout.taggedWidth) : place.taggedWidth,
                                      type.tagged ? member.id : std::nullopt};
            PayloadLayout& part = layout.parts.emplace_back(this->layout(*member.type, std::move(inner)));
            part.id = member.id.value_or(0);
            part.optional = member.optional && type.tagged;
            if (part.optional)
                group.names.emplace_back(part.id, member.name);
            const bool isLast = next == type.members.end();
            const bool followsSettings = type.kind == Kind::Struct && !place.taggedWidth && !isLast && part.varies();
            const u8 alignment = std::max(followsSettings ? place.settings.alignment.value_or(1) : u8{1},
                                          isTop && isLast ? u8{1} : member.type->paddedTo);
            if (alignment > 1 && !type.tagged)
                part.padding = &m_fields.addOctets(
                    {"value.#padding", "Padding", {.derived = Derived::Padding, .alignment = alignment}});
        }
        if (type.kind == Kind::Union)
            layOutUnion(type, place, layout);
        if (isTop)
            group.traits.caption = Caption::None;
        layout.group = &m_fields.addGroup(group);
    }

    void layOutUnion(const types::Type& type, const SomeIpMemberContext& place, PayloadLayout& layout) const
    {
        FieldSpec selector{"value.#selector",
                           "Selector",
                           {.affectsLayout = true,
                            .initial = type.members.empty() ? 0 : type.members.front().id.value_or(0),
                            .role = Role::Selector}};
        for (const types::Member& member : type.members)
            selector.names.emplace_back(member.id.value_or(0), member.name);
        layout.selector = &m_fields.addNumber(selector, FieldType::Unsigned, place.settings.selector.value_or(4));
        layout.filler =
            &m_fields.addOctets({"value.#filler", "Padding", {.derived = Derived::Filler, .filledSize = type.size}});
        layout.allowsNull = type.allowsNull;
        layout.selectorFirst = place.settings.selectorFirst == true && !place.dataId;
        layout.lengthCoversSelector = place.dataId || place.settings.lengthCoversSelector == true;
    }

    FieldPool& m_fields;
    const SettingsVariant& m_variant;
};

} // namespace

bool PayloadLayout::varies() const
{
    return tagged || (size == 0 && kind != Kind::Struct) ||
           (kind != Kind::Union && std::any_of(parts.begin(), parts.end(), std::mem_fn(&PayloadLayout::varies)));
}

std::shared_ptr<const PayloadLayout> layoutFor(const types::Type& arguments, const Layout& settings,
                                               const SettingsVariant& variant)
{
    const auto owner = std::make_shared<ArgumentsLayout>();
    owner->root = PayloadLayoutBuilder(owner->fields, variant).layout(arguments, {"value", "Value", settings}, true);
    return {owner, &owner->root};
}

const Group& valuesGroup()
{
    static const Group group{"value", "Value", {.role = Role::Struct}};
    return group;
}

} // namespace reprowire::someip
