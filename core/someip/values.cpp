// The serialization of payloads, as one walk of a plan.

#include "core/someip/plan.h"
#include "core/wire/interned.h"
#include "core/wire/text.h"
#include "core/wire/text_coding.h"

#include <utility>

namespace reprowire::someip {

using namespace wire;
using Kind = Plan::Kind;

namespace {

/// `uncounted` bytes after it are not part of the length.
const Field& lengthField(u8 width, u8 uncounted)
{
    static const auto fields = [] {
        std::array<std::array<const Field*, 5>, 5> all{};
        for (const u8 size : {u8{1}, u8{2}, u8{4}}) {
            for (const u8 skipped : {u8{0}, u8{1}, u8{2}, u8{4}})
                all[size][skipped] =
                    &internNumber({"value.#length", "Length field", {.derived = Derived::SizeOfRest, .bias = -skipped}},
                                  Type::Unsigned, size);
        }
        return all;
    }();
    return *fields[width][uncounted];
}

const Group unknownMember{"someip.tlv", "Unknown member", {.caption = Caption::Summary}};
const Bits unknownWireType{"someip.tlv.wiretype", "Wire type", 0x7000, Type::Unsigned};
const Bits unknownId{"someip.tlv.dataid", "Data ID", 0x0FFF, Type::Unsigned};
const U16 unknownTag{
    "someip.tlv.tag",
    "Tag",
    Type::Hex,
    {.bits = {&unknownWireType, &unknownId}, .caption = Caption::Summary, .shapes = true, .alwaysBigEndian = true}};
const Octets unknownData{"someip.tlv.data", "Data", 0, Type::Blob, {.caption = Caption::Summary}};

constexpr u32 configuredWidth = 4;

u8 widthFor(u32 wireType, u8 configured)
{
    return wireType == configuredWidth ? configured : static_cast<u8>(1U << (wireType - 5));
}

void walk(Cursor& cursor, const Plan& plan);

void walkString(Cursor& cursor, const Plan& plan, bool bounded)
{
    const Octets& field = *plan.bytes;
    const TextCoding& coding = *field.traits.coding;
    const ByteView bytes = bounded || plan.size == 0
                               ? cursor.rest(field)
                               : cursor.read(field, std::min<std::size_t>(plan.size, cursor.remaining()));
    const u32 most = plan.size ? plan.size : plan.most;
    cursor.require(most == 0 || bytes.size() <= most, field,
                   "The string is longer than its definition allows (PRS_SOMEIP_00911, 00914)");
    cursor.require(!coding.marked || coding.hasMark(bytes), field,
                   "The string lacks the byte order mark of its encoding (PRS_SOMEIP_00087)");
    cursor.require(!coding.marked || coding.isTerminated(bytes) || cursor.incomplete(), field,
                   "The string lacks its terminator (PRS_SOMEIP_00091, 00913)");
    cursor.expect(coding.encoding == TextCoding::Encoding::Utf8 || bytes.size() % 2 == 0, field,
                  "The odd last byte of a UTF-16 string is dropped (PRS_SOMEIP_00086)");
}

void walkOctets(Cursor& cursor, const Plan& plan)
{
    const std::size_t size =
        plan.size ? plan.size : std::min<std::size_t>(cursor.remaining(), plan.most ? plan.most : SIZE_MAX);
    cursor.require(cursor.read(*plan.bytes, size).size() >= plan.least, *plan.bytes,
                   "The array has fewer elements than its minimum");
}

void walkArray(Cursor& cursor, const Plan& plan)
{
    const Plan& element = plan.parts.front();
    const u32 most = plan.size ? plan.size : plan.most ? plan.most : UINT32_MAX;
    u32 count = 0;
    for (; !cursor.failed(); ++count) {
        const bool more = cursor.more(element.field());
        if (count >= plan.size && !(more && (count < most || cursor.reshaping())))
            break;
        const std::size_t start = cursor.position();
        walk(cursor, element);
        // Elements of no size would never use the bytes up.
        if (plan.size == 0 && cursor.position() == start && !cursor.reshaping())
            break;
    }
    cursor.require(count >= plan.least, *plan.group, "The array has fewer elements than its minimum");
}

ByteView walkUnknown(Cursor& cursor, u8 configured)
{
    const auto group = cursor.group(unknownMember);
    const u32 wireType = unknownWireType.of(cursor.read(unknownTag));
    return cursor.read(unknownData, wireType < configuredWidth
                                        ? u64{1} << wireType
                                        : cursor.readAny(lengthField(widthFor(wireType, configured), 0)));
}

bool suits(const Plan& member, u32 wireType)
{
    return member.kind == Kind::Number ? wireType < configuredWidth && 1U << wireType == member.size
                                       : wireType >= configuredWidth;
}

void walkTagged(Cursor& cursor, const Plan& plan)
{
    if (cursor.reshaping()) {
        for (const Plan& member : plan.parts) {
            if (!member.optional || cursor.has(member.field()))
                walk(cursor, member);
        }
        while (cursor.more(unknownMember))
            walkUnknown(cursor, plan.taggedWidth);
        return;
    }
    std::vector<bool> seen(plan.parts.size());
    while (cursor.more(unknownMember, 2)) {
        const u16 tag = load<u16>(cursor.unread().data(), ByteOrder::Big);
        const auto member = std::find_if(plan.parts.begin(), plan.parts.end(),
                                         [&](const Plan& one) { return one.id == unknownId.of(tag); });
        if (member != plan.parts.end() && suits(*member, unknownWireType.of(tag))) {
            seen[static_cast<std::size_t>(member - plan.parts.begin())] = true;
            walk(cursor, *member);
            continue;
        }
        cursor.setOrder(plan.order);
        walkUnknown(cursor, plan.taggedWidth);
        cursor.require(member == plan.parts.end(), unknownTag,
                       "The wire type is not that of the member (PRS_SOMEIP_00205)");
    }
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (!seen[i] && !plan.parts[i].optional && !cursor.incomplete())
            cursor.reject(*plan.group,
                          fmt::format("The member {} is missing (PRS_SOMEIP_00218)", plan.parts[i].field().label));
    }
}

void walkStruct(Cursor& cursor, const Plan& plan)
{
    for (const Plan& member : plan.parts) {
        walk(cursor, member);
        if (member.padding)
            cursor.read(*member.padding, std::min(paddingFor(cursor.position() - cursor.origin(),
                                                             static_cast<std::size_t>(member.padding->traits.bias)),
                                                  cursor.remaining()));
    }
}

void walkAlternative(Cursor& cursor, const Plan& plan, u64 selector, bool bounded)
{
    const auto member =
        std::find_if(plan.parts.begin(), plan.parts.end(), [&](const Plan& one) { return one.id == selector; });
    const std::size_t start = cursor.position();
    const bool known = member != plan.parts.end();
    cursor.require(known || selector != 0 || plan.allowsNull, *plan.selector,
                   "This union may not be NULL (PRS_SOMEIP_00908)");
    cursor.require(known || selector == 0 || bounded || plan.size != 0, *plan.selector,
                   "The selector names no alternative, and nothing says how much to skip");
    cursor.expect(known || selector == 0, *plan.selector, "The selector names no alternative, so the data is skipped");
    if (known)
        walk(cursor, *member);
    if (known || !bounded || cursor.has(*plan.filler))
        cursor.read(*plan.filler, bounded ? cursor.remaining()
                                          : plan.size - std::min<std::size_t>(plan.size, cursor.position() - start));
}

void walkUnion(Cursor& cursor, const Plan& plan, u8 width)
{
    if (width == 0)
        return walkAlternative(cursor, plan, cursor.readAny(*plan.selector), false);
    const bool selectorInside = plan.lengthCoversSelector && !plan.selectorFirst;
    const Field& length = lengthField(width, plan.selectorFirst || selectorInside ? 0 : plan.selector->width);
    u64 selector = plan.selectorFirst ? cursor.readAny(*plan.selector) : 0;
    const u64 size = cursor.readAny(length);
    if (!plan.selectorFirst && !selectorInside)
        selector = cursor.readAny(*plan.selector);
    const auto limit = cursor.limit(size, length);
    walkAlternative(cursor, plan, selectorInside ? cursor.readAny(*plan.selector) : selector, true);
}

void walkContent(Cursor& cursor, const Plan& plan, bool bounded)
{
    switch (plan.kind) {
    case Kind::Number: cursor.readAny(*plan.number); break;
    case Kind::String: walkString(cursor, plan, bounded); break;
    case Kind::Octets: walkOctets(cursor, plan); break;
    case Kind::Array: walkArray(cursor, plan); break;
    case Kind::Struct: (plan.tagged ? walkTagged : walkStruct)(cursor, plan); break;
    case Kind::Union: break;
    }
}

void walk(Cursor& cursor, const Plan& plan)
{
    cursor.setOrder(plan.order);
    if (!plan.group)
        return walkContent(cursor, plan, false);
    const auto group = cursor.group(*plan.group);
    const u32 wireType = plan.tag ? unknownWireType.of(cursor.readAny(*plan.tag)) : configuredWidth;
    const u8 width = plan.kind == Kind::Number || wireType < configuredWidth ? 0 : widthFor(wireType, plan.lengthWidth);
    if (plan.kind == Kind::Union)
        return walkUnion(cursor, plan, width);
    if (width == 0)
        return walkContent(cursor, plan, false);
    const Field& length = lengthField(width, 0);
    const auto limit = cursor.limit(cursor.readAny(length), length);
    walkContent(cursor, plan, true);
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
            if (tag >> 15 ||
                std::exchange(last, static_cast<int>(unknownId.of(tag))) >= static_cast<int>(unknownId.of(tag)) ||
                last > UINT8_MAX)
                break;
            members.push_back(fmt::format("{}: {}", last, toHex(clip(walkUnknown(cursor, width), 0, mostShown))));
        }
        if (members.size() >= 2 && cursor.remaining() == 0 && !cursor.failed())
            return joined(members, ", ");
    }
    return {};
}

void walkValues(Cursor& cursor, const Plan& plan)
{
    walk(cursor, plan);
    cursor.setOrder(ByteOrder::Big);
}

} // namespace reprowire::someip
