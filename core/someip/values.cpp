// The serialization of SOME/IP payloads, as one walk of a PayloadLayout.

#include "core/someip/payload_layout.h"
#include "core/util/text.h"
#include "core/wire/field_pool.h"
#include "core/wire/text_coding.h"

#include <utility>

namespace reprowire::someip {

using namespace wire;
using Kind = PayloadLayout::Kind;

namespace {

/// The length does not include the first `uncounted` bytes after the field.
const Field& lengthField(u8 width, u8 uncounted)
{
    static FieldPool pool(nullptr);
    static const auto fields = [] {
        std::array<std::array<const Field*, 5>, 5> all{};
        for (const u8 size : {u8{1}, u8{2}, u8{4}}) {
            for (const u8 skipped : {u8{0}, u8{1}, u8{2}, u8{4}})
                all[size][skipped] = &pool.addNumber(
                    {"value.#length", "Length field", {.derived = Derived::SizeOfRest, .sizeOffset = -skipped}},
                    FieldType::Unsigned, size);
        }
        return all;
    }();
    return *fields[width][uncounted];
}

const Group unknownMember{"someip.tlv", "Unknown member", {.caption = Caption::Summary}};
const Bits unknownWireType{"someip.tlv.wiretype", "Wire type", 0x7000, FieldType::Unsigned};
const Bits unknownId{"someip.tlv.dataid", "Data ID", 0x0FFF, FieldType::Unsigned};
const U16 unknownTag{"someip.tlv.tag",
                     "Tag",
                     FieldType::Hex,
                     {.bits = {&unknownWireType, &unknownId},
                      .caption = Caption::Summary,
                      .affectsLayout = true,
                      .alwaysBigEndian = true}};
const Octets unknownData{"someip.tlv.data", "Data", 0, FieldType::Blob, {.caption = Caption::Summary}};

constexpr u32 configuredWidth = 4;

u8 widthFor(u32 wireType, u8 configured)
{
    return wireType == configuredWidth ? configured : static_cast<u8>(1U << (wireType - 5));
}

void walk(Cursor& cursor, const PayloadLayout& layout);

void walkAndPad(Cursor& cursor, const PayloadLayout& member)
{
    walk(cursor, member);
    if (const Octets* padding = member.padding)
        cursor.read(*padding, std::min(paddingFor(cursor.position() - cursor.origin(),
                                                  static_cast<std::size_t>(padding->traits.alignment)),
                                       cursor.remaining()));
}

void walkString(Cursor& cursor, const PayloadLayout& layout, bool bounded)
{
    const Octets& field = *layout.bytes;
    const TextCoding& coding = *field.traits.coding;
    const ByteView bytes = bounded || layout.size == 0
                               ? cursor.rest(field)
                               : cursor.read(field, std::min<std::size_t>(layout.size, cursor.remaining()));
    const u32 most = layout.size ? layout.size : layout.most;
    cursor.require(most == 0 || bytes.size() <= most, field,
                   "The string is longer than its definition allows (PRS_SOMEIP_00911, 00914)");
    cursor.require(!coding.needsMark() || coding.hasMark(bytes), field,
                   "The string lacks the byte order mark of its encoding (PRS_SOMEIP_00087)");
    cursor.require(!coding.needsTerminator() || coding.isTerminated(bytes) || cursor.incomplete(), field,
                   "The string lacks its terminator (PRS_SOMEIP_00091, 00913)");
    cursor.expect(coding.encoding == TextCoding::Encoding::Utf8 || bytes.size() % 2 == 0, field,
                  "The odd last byte of a UTF-16 string is dropped (PRS_SOMEIP_00086)");
}

void walkOctets(Cursor& cursor, const PayloadLayout& layout)
{
    const std::size_t size =
        layout.size ? layout.size : std::min<std::size_t>(cursor.remaining(), layout.most ? layout.most : SIZE_MAX);
    cursor.require(cursor.read(*layout.bytes, size).size() >= layout.least, *layout.bytes,
                   "The array has fewer elements than its minimum");
}

void walkArray(Cursor& cursor, const PayloadLayout& layout)
{
    const PayloadLayout& element = layout.parts.front();
    const u32 most = layout.mostElements();
    u32 count = 0;
    for (; !cursor.failed(); ++count) {
        const bool more = cursor.more(element.field());
        if (count >= layout.size && !(more && (count < most || cursor.reshaping())))
            break;
        const std::size_t start = cursor.position();
        walkAndPad(cursor, element);
        // Elements of no size would never use the bytes up.
        if (layout.size == 0 && cursor.position() == start && !cursor.reshaping())
            break;
    }
    cursor.require(count >= layout.least, *layout.group, "The array has fewer elements than its minimum");
}

ByteView walkUnknown(Cursor& cursor, u8 configured)
{
    const auto group = cursor.group(unknownMember);
    const u32 wireType = unknownWireType.of(cursor.read(unknownTag));
    return cursor.read(unknownData, wireType < configuredWidth
                                        ? u64{1} << wireType
                                        : cursor.readAny(lengthField(widthFor(wireType, configured), 0)));
}

bool suits(const PayloadLayout& member, u32 wireType)
{
    return member.kind == Kind::Number ? wireType < configuredWidth && 1U << wireType == member.size
                                       : wireType >= configuredWidth;
}

void walkTagged(Cursor& cursor, const PayloadLayout& layout)
{
    if (cursor.reshaping()) {
        for (const PayloadLayout& member : layout.parts) {
            if (!member.optional || cursor.has(member.field()))
                walk(cursor, member);
        }
        while (cursor.more(unknownMember))
            walkUnknown(cursor, layout.taggedWidth);
        return;
    }
    std::vector<bool> seen(layout.parts.size());
    while (cursor.more(unknownMember, 2)) {
        const u16 tag = load<u16>(cursor.unread().data(), ByteOrder::Big);
        const auto member = std::find_if(layout.parts.begin(), layout.parts.end(),
                                         [&](const PayloadLayout& one) { return one.id == unknownId.of(tag); });
        if (member != layout.parts.end() && suits(*member, unknownWireType.of(tag))) {
            seen[static_cast<std::size_t>(member - layout.parts.begin())] = true;
            walk(cursor, *member);
            continue;
        }
        cursor.setOrder(layout.order);
        walkUnknown(cursor, layout.taggedWidth);
        cursor.require(member == layout.parts.end(), unknownTag,
                       "The wire type is not that of the member (PRS_SOMEIP_00205)");
    }
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (!seen[i] && !layout.parts[i].optional && !cursor.incomplete())
            cursor.reject(*layout.group,
                          fmt::format("The member {} is missing (PRS_SOMEIP_00218)", layout.parts[i].field().label));
    }
}

void walkStruct(Cursor& cursor, const PayloadLayout& layout)
{
    for (const PayloadLayout& member : layout.parts)
        walkAndPad(cursor, member);
}

void walkAlternative(Cursor& cursor, const PayloadLayout& layout, u64 selector, bool bounded)
{
    const auto member = std::find_if(layout.parts.begin(), layout.parts.end(),
                                     [&](const PayloadLayout& one) { return one.id == selector; });
    const std::size_t start = cursor.position();
    const bool known = member != layout.parts.end();
    cursor.require(known || selector != 0 || layout.allowsNull, *layout.selector,
                   "This union may not be NULL (PRS_SOMEIP_00908)");
    cursor.require(known || selector == 0 || bounded || layout.size != 0, *layout.selector,
                   "The selector names no alternative, and nothing says how much to skip");
    cursor.expect(known || selector == 0, *layout.selector,
                  "The selector names no alternative, so the data is skipped");
    if (known)
        walk(cursor, *member);
    if (known || !bounded || cursor.has(*layout.filler))
        cursor.read(*layout.filler, bounded
                                        ? cursor.remaining()
                                        : layout.size - std::min<std::size_t>(layout.size, cursor.position() - start));
}

void walkUnion(Cursor& cursor, const PayloadLayout& layout, u8 width)
{
    if (width == 0)
        return walkAlternative(cursor, layout, cursor.readAny(*layout.selector), false);
    const bool selectorInside = layout.lengthCoversSelector && !layout.selectorFirst;
    const Field& length = lengthField(width, layout.selectorFirst || selectorInside ? 0 : layout.selector->width);
    u64 selector = layout.selectorFirst ? cursor.readAny(*layout.selector) : 0;
    const u64 size = cursor.readAny(length);
    if (!layout.selectorFirst && !selectorInside)
        selector = cursor.readAny(*layout.selector);
    const auto limit = cursor.limit(size, length);
    walkAlternative(cursor, layout, selectorInside ? cursor.readAny(*layout.selector) : selector, true);
}

void walkContent(Cursor& cursor, const PayloadLayout& layout, bool bounded)
{
    switch (layout.kind) {
    case Kind::Number: cursor.readAny(*layout.number); break;
    case Kind::String: walkString(cursor, layout, bounded); break;
    case Kind::Octets: walkOctets(cursor, layout); break;
    case Kind::Array: walkArray(cursor, layout); break;
    case Kind::Struct: (layout.tagged ? walkTagged : walkStruct)(cursor, layout); break;
    case Kind::Packed: walkPackedBits(cursor, layout.packed); break;
    case Kind::Union: break;
    }
}

void walk(Cursor& cursor, const PayloadLayout& layout)
{
    cursor.setOrder(layout.order);
    if (!layout.group)
        return walkContent(cursor, layout, false);
    const auto group = cursor.group(*layout.group);
    const u32 wireType = layout.tag ? unknownWireType.of(cursor.readAny(*layout.tag)) : configuredWidth;
    const u8 width =
        layout.kind == Kind::Number || wireType < configuredWidth ? 0 : widthFor(wireType, layout.lengthWidth);
    if (layout.kind == Kind::Union)
        return walkUnion(cursor, layout, width);
    if (width == 0)
        return walkContent(cursor, layout, false);
    const Field& length = lengthField(width, 0);
    if (layout.countsElements) {
        // Elements of no size would never use the bytes up, so the count is limited.
        for (u64 left = std::min<u64>(cursor.readAny(length), cursor.data().size()); left > 0 && !cursor.failed();
             --left)
            walk(cursor, layout.parts.front());
        return;
    }
    const auto limit = cursor.limit(cursor.readAny(length), length);
    walkContent(cursor, layout, true);
}

} // namespace

std::string readAsTagged(ByteView payload)
{
    constexpr std::size_t mostShown = 32;
    for (const u8 width : {u8{4}, u8{2}, u8{1}}) {
        Cursor cursor(payload);
        std::vector<std::string> members;
        int last = -1;
        while (cursor.remaining() >= 2 && !cursor.failed()) {
            const u16 tag = load<u16>(cursor.unread().data(), ByteOrder::Big);
            const auto id = static_cast<int>(unknownId.of(tag));
            if (tag >> 15 || id <= last || id > UINT8_MAX)
                break;
            last = id;
            members.push_back(fmt::format("{}: {}", last, toHex(clip(walkUnknown(cursor, width), 0, mostShown))));
        }
        if (members.size() >= 2 && cursor.remaining() == 0 && !cursor.failed())
            return joined(members, ", ");
    }
    return {};
}

void walkValues(Cursor& cursor, const PayloadLayout& layout)
{
    walk(cursor, layout);
    cursor.setOrder(ByteOrder::Big);
}

} // namespace reprowire::someip
