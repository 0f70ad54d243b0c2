#include "core/rtps/cdr/headers.h"

#include "core/util/text.h"
#include "core/wire/tree.h"

namespace reprowire::rtps::cdr {

using namespace wire;
using enum FieldType;

namespace {

Result<OwnedValue> countElements(const NodeContext& context)
{
    const Node& list = context.parent->node;
    return OwnedValue{static_cast<u64>(std::count_if(list.children.begin(), list.children.end(),
                                                     [&](const Node& child) { return child.field == list.item; }))};
}

template <std::size_t Unit>
Result<OwnedValue> countCharacters(const NodeContext& context)
{
    return OwnedValue{&context.node == &context.parent->node.children.back() ? 0 : (&context.node)[1].size / Unit};
}

std::string describeFold(const Node& fold)
{
    return fmt::format("{} to {}", grouped(fold.bits >> 32), grouped((fold.bits >> 32) + (fold.bits & UINT32_MAX) - 1));
}

Octets paddingField(int alignment, bool omittedAtEnd)
{
    return {"dds.padding",
            "CDR padding",
            0,
            Blob,
            {.derived = Derived::Padding, .alignment = alignment, .omittedAtEnd = omittedAtEnd}};
}

const std::array paddings{paddingField(2, false), paddingField(4, false), paddingField(8, false),
                          paddingField(2, true),  paddingField(4, true),  paddingField(8, true)};

template <class Length>
std::array<Length, 2> memberLengths()
{
    const auto make = [](AlignmentRestart restart) {
        return Length("dds.member_length", "Member length", Unsigned,
                      {.derived = Derived::SizeOfRest, .restart = restart});
    };
    return {make(AlignmentRestart::InGroup), make(AlignmentRestart::InMessage)};
}

/// The XTypes layouts need these on their first use, which may come before this file's statics are initialized.
struct HeaderBits {
    Bits mustUnderstand{"dds.must_understand", "Must understand", 0x80000000};
    Bits lengthCode{"dds.length_code", "Length code", 0x70000000, Unsigned};
    Bits memberId{"dds.member_id", "Member ID", 0x0FFFFFFF, Unsigned};
    Bits parameterMustUnderstand{"dds.must_understand", "Must understand", 0x4000};
    Bits parameterNumber{"dds.member_id", "Member ID", 0x3FFF, Unsigned};
};

const HeaderBits& headerBits()
{
    static const HeaderBits all;
    return all;
}

const Field& emHeaderOf(FieldPool& fields, u64 initial)
{
    const HeaderBits& bits = headerBits();
    return fields.addNumber({"value.#emheader",
                             "EMHEADER",
                             {.affectsLayout = true, .initial = initial},
                             {},
                             {&bits.mustUnderstand, &bits.lengthCode, &bits.memberId}},
                            Hex, 4);
}

const Field& parameterIdOf(FieldPool& fields, u64 initial)
{
    const HeaderBits& bits = headerBits();
    return fields.addNumber({"value.#parameter",
                             "Parameter ID",
                             {.affectsLayout = true, .initial = initial},
                             {{extendedParameter | 0x4000, "extended"}},
                             {&bits.parameterMustUnderstand, &bits.parameterNumber}},
                            Hex, 2);
}

const Field& longIdOf(FieldPool& fields, u64 initial)
{
    return fields.addNumber({"value.#long_id", "Extended ID", {.initial = initial}, {}, {&headerBits().memberId}}, Hex,
                            4);
}

/// Holds the headers of members that a type lacks.
FieldPool unknownMemberHeaders(nullptr);

} // namespace

const U32 dHeader{"dds.dheader", "CDR DHEADER", Unsigned, {.derived = Derived::SizeOfRest}};
const U32 elementCount{"dds.count", "Element count", Unsigned, {.derived = Derived::Rule, .compute = countElements}};
const U32 byteCount{"dds.length", "Length field", Unsigned, {.derived = Derived::SizeOfNext}};
const std::array<U32, 2> characterCounts{
    U32{"dds.length", "Length field", Unsigned, {.derived = Derived::Rule, .compute = countCharacters<2>}},
    U32{"dds.length", "Length field", Unsigned, {.derived = Derived::Rule, .compute = countCharacters<4>}}};
const std::array<U8, 2> presenceFlags{U8{"dds.present", "Presence flag", Flag},
                                      U8{"dds.present", "Presence flag", Flag, {.initial = 1}}};

const Bits& mustUnderstand = headerBits().mustUnderstand;
const Bits& lengthCode = headerBits().lengthCode;
const Bits& memberId = headerBits().memberId;
const Field& anyEmHeader = emHeaderOf(unknownMemberHeaders, lengthCode.insert(separateLength));
const U32 nextInt{"dds.member_length", "Member length", Unsigned, {.derived = Derived::SizeOfRest}};

const Bits& parameterMustUnderstand = headerBits().parameterMustUnderstand;
const Bits& parameterNumber = headerBits().parameterNumber;
const Field& anyParameterId = parameterIdOf(unknownMemberHeaders, 0);
const std::array<U16, 2> parameterLengths = memberLengths<U16>();
const U16 extensionLength{"dds.extension_length", "Extension length", Unsigned, {.initial = 8}};
const Field& anyLongId = longIdOf(unknownMemberHeaders, 0);
const std::array<U32, 2> longLengths = memberLengths<U32>();
const Group listEnd{"dds.list_end", "End of members"};
const U16 listEndId{"dds.list_end.id", "Parameter ID", Hex, {.initial = lastParameter}};

const Group unknownMember{"dds.unknown_member", "Unknown member", {.caption = Caption::Summary}};
const Octets unknownData{"dds.unknown_member.data", "Data", 0, Blob, {.caption = Caption::Summary}};
const GeneratedField foldedElements{"dds.elements", "Elements", Unsigned, {.describe = describeFold}};

void addHeaders(FieldPool& fields, CdrPart& member, bool mustBeUnderstood)
{
    constexpr u32 largestShortId = 0x3F00;
    const HeaderBits& bits = headerBits();
    // The size of a wide character depends on the dialect.
    const bool sized = member.kind == CdrPart::Kind::Number && !member.fourBytes[0];
    const u32 code = sized ? static_cast<u32>(std::countr_zero(member.size)) : separateLength;
    member.emHeader =
        &emHeaderOf(fields, bits.mustUnderstand.insert(mustBeUnderstood) | bits.lengthCode.insert(code) | member.id);
    const bool extended = member.id > largestShortId;
    member.parameterId = &parameterIdOf(fields, bits.parameterMustUnderstand.insert(mustBeUnderstood || extended) |
                                                    (extended ? extendedParameter : member.id));
    member.longId = &longIdOf(fields, member.id);
}

const Octets& paddingTo(std::size_t alignment, bool beforeElements)
{
    return paddings[static_cast<std::size_t>(std::countr_zero(alignment)) - 1 + (beforeElements ? 3 : 0)];
}

} // namespace reprowire::rtps::cdr
