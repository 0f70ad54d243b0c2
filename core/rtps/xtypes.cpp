#include "core/rtps/xtypes.h"

#include "core/rtps/sample_decoder.h"
#include "core/types/loading.h"
#include "core/wire/registry.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace reprowire::rtps::xtypes {

namespace {

// Sections 7.3.4, 7.6.3.2 and 7.6.3.3 of the standard, with shorter names. Final structs are written out in place,
// and an appendable one may leave out its last members.
constexpr std::string_view identifiers = R"(
@bit_bound(8) enum Kind {
  NONE, BOOLEAN, BYTE, INT16, INT32, INT64, UINT16, UINT32, UINT64, FLOAT32, FLOAT64, FLOAT128, INT8, UINT8,
  CHAR8 = 0x10, CHAR16, ALIAS = 0x30, ENUM = 0x40, BITMASK, ANNOTATION = 0x50, STRUCT, UNION, BITSET,
  SEQUENCE = 0x60, ARRAY, MAP, SMALL_STRING = 0x70, LARGE_STRING, SMALL_WSTRING, LARGE_WSTRING,
  SMALL_SEQUENCE = 0x80, LARGE_SEQUENCE, SMALL_ARRAY = 0x90, LARGE_ARRAY, SMALL_MAP = 0xA0, LARGE_MAP,
  RECURSIVE = 0xB0, MINIMAL = 0xF1, COMPLETE, BOTH
};
@bit_bound(16) bitmask MemberFlags { try_construct_1, try_construct_2, is_external, is_optional, is_understood, is_key, is_default };
@bit_bound(16) bitmask TypeFlags { is_final, is_appendable, is_mutable, is_nested, hashes_ids };

union Id;
#define COLLECTIONS(SIZE, BOUND) \
  @final struct SIZE##Sequence { Kind equivalence; MemberFlags flags; BOUND bound; Id element; }; \
  @final struct SIZE##Array { Kind equivalence; MemberFlags flags; sequence<BOUND> SIZE##_sizes; Id element; }; \
  @final struct SIZE##Map : SIZE##Sequence { MemberFlags key_flags; Id key; };
COLLECTIONS(small, octet)
COLLECTIONS(large, uint32)
@appendable struct Component { Kind equivalence; octet hash[14]; long count, index; };
@final union Id switch (Kind) {
  case SMALL_STRING: case SMALL_WSTRING: octet small_bound;
  case LARGE_STRING: case LARGE_WSTRING: uint32 large_bound;
  case SMALL_SEQUENCE: smallSequence small_sequence;
  case LARGE_SEQUENCE: largeSequence large_sequence;
  case SMALL_ARRAY: smallArray small_array;
  case LARGE_ARRAY: largeArray large_array;
  case SMALL_MAP: smallMap small_map;
  case LARGE_MAP: largeMap large_map;
  case RECURSIVE: Component component;
  case MINIMAL: case COMPLETE: octet hash[14];
};
@appendable struct SizedId { Id type; uint32 size; };
@appendable struct Dependent { SizedId own; long dependency_count; sequence<SizedId> dependencies; };
@mutable struct TypeInformation { @id(0x1001) Dependent minimal; Dependent complete; };
@appendable struct Annotation { Id type; };
@appendable struct Builtin {};
#define ANNOTATIONS @optional Builtin builtin_annotations; @optional sequence<Annotation> annotations;
)";

/// Minimal and complete objects differ only in their names and annotations.
constexpr std::string_view objects = R"(
@appendable struct Header { TYPE_NAME };
@appendable struct Element { MemberFlags flags; Id type; ELEMENT_DETAIL };
@final struct Alias { TypeFlags flags; Header header; Element body; };
@appendable struct StructHeader { Id base; TYPE_NAME };
@appendable struct Member { uint32 id; MemberFlags flags; Id type; MEMBER_NAME };
@final struct Struct { TypeFlags flags; StructHeader header; sequence<Member> members; };
@appendable struct Case { uint32 id; MemberFlags flags; Id type; sequence<long> labels; MEMBER_NAME };
@final struct Union { TypeFlags flags; Header header; Element discriminator; sequence<Case> members; };
@appendable struct Bitfield { uint16 position; MemberFlags flags; octet bits; Kind holder; MEMBER_NAME };
@appendable struct Bitset { TypeFlags flags; Header header; sequence<Bitfield> members; };
@appendable struct Bound { uint32 bound; };
@final struct Sequence { TypeFlags flags; Bound header; Element element; };
@final struct Map { TypeFlags flags; Bound header; Element key, element; };
@appendable struct ArrayHeader { sequence<uint32> large_sizes; };
@ARRAY_IS struct Array { TypeFlags flags; ArrayHeader header; Element element; };
@appendable struct BitsHeader { uint16 bit_bound; TYPE_NAME };
@appendable struct LiteralValue { long value; MemberFlags flags; };
@appendable struct Literal { LiteralValue literal; MEMBER_NAME };
@final struct Enum { TypeFlags flags; BitsHeader header; sequence<Literal> members; };
@appendable struct Flag { uint16 position; MemberFlags flags; MEMBER_NAME };
@appendable struct Bitmask { TypeFlags flags; BitsHeader header; sequence<Flag> members; };
@final union Object_ switch (Kind) {
  case ALIAS: Alias alias_type;
  case STRUCT: Struct struct_type;
  case UNION: Union union_type;
  case BITSET: Bitset bitset_type;
  case SEQUENCE: Sequence sequence_type;
  case ARRAY: Array array_type;
  case MAP: Map map_type;
  case ENUM: Enum enum_type;
  case BITMASK: Bitmask bitmask_type;
};
)";

constexpr std::string_view lookup = R"(
@appendable union TypeObject switch (Kind) { case COMPLETE: Complete::Object_ complete; case MINIMAL: Minimal::Object_ minimal; };
enum Call { GET_TYPES = 0x018252D3, GET_DEPENDENCIES = 0x05AAFB31 };
@final struct Identity { octet writer[16]; long number_high; uint32 number_low; };
@mutable @autoid struct Wanted { sequence<Id> type_ids; };
@mutable @autoid struct WantedFrom { sequence<Id> type_ids; sequence<octet, 32> continuation_point; };
@appendable union Question switch (Call) { case GET_TYPES: Wanted get_types; case GET_DEPENDENCIES: WantedFrom get_dependencies; };
@final struct Request { Identity request; string<255> instance; Question call; };
@final struct Described { Id type; TypeObject object; };
@final struct Equivalent { Id complete, minimal; };
@mutable @autoid struct Types { sequence<Described> types; sequence<Equivalent> complete_to_minimal; };
@mutable @autoid struct Dependencies { sequence<SizedId> dependent_typeids; sequence<octet, 32> continuation_point; };
@appendable union TypesResult switch (long) { case 0: Types result; };
@appendable union DependenciesResult switch (long) { case 0: Dependencies result; };
@appendable union Answer switch (Call) { case GET_TYPES: TypesResult get_types; case GET_DEPENDENCIES: DependenciesResult get_dependencies; };
@final struct Reply { Identity request; uint32 exception_code; Answer call; };
)";

types::Definitions loadXTypesIdl()
{
    return types::loadIdl({"", fmt::format(R"({0}
            #define TYPE_NAME ANNOTATIONS string type_name;
            #define MEMBER_NAME string name; ANNOTATIONS
            #define ELEMENT_DETAIL ANNOTATIONS
            #define ARRAY_IS appendable
            module Complete {{ {1} }};
            #define TYPE_NAME
            #define MEMBER_NAME octet name_hash[4];
            #define ELEMENT_DETAIL
            #define ARRAY_IS final
            module Minimal {{ {1} }}; {2})",
                                           identifiers, objects, lookup)});
}

cdr::CdrLayout layoutIn(const types::Definitions& all, std::string_view name)
{
    const auto found = std::ranges::find(all.types, name, &types::Definitions::Named::name);
    return {*all.types.at(static_cast<std::size_t>(found - all.types.begin())).type, nullptr, "dds.xtypes"};
}

/// Most captures need only this layout, which takes a small part of the time that the others take.
struct InformationLayout {
    types::Definitions all = types::loadIdl({"", std::string(identifiers)});
    cdr::CdrLayout information = layoutIn(all, "TypeInformation");
};

struct LookupLayouts {
    types::Definitions all = loadXTypesIdl();
    cdr::CdrLayout object = layoutIn(all, "TypeObject");
    cdr::CdrLayout request = layoutIn(all, "Request");
    cdr::CdrLayout reply = layoutIn(all, "Reply");
};

template <class Layouts>
const Layouts& madeOnce()
{
    // They are never destroyed, because older static objects may refer to them.
    static const Layouts* const kept = [] {
        const Layouts* made = nullptr;
        wire::Registry::enterAllOrNone([&] { made = new Layouts; });
        return made;
    }();
    return *kept;
}

const cdr::CdrLayout& informationLayout()
{
    return madeOnce<InformationLayout>().information;
}

const LookupLayouts& layouts()
{
    // With this fixed order, two threads never add to the registry at the same time.
    informationLayout();
    return madeOnce<LookupLayouts>();
}

/// Making the layouts would double the time that the program needs to start.
const wire::Registry::Deferred deferredLayouts([] { layouts(); });

/// The bytes of a TypeInformation or of a TypeLookup call, with their layout.
struct XTypesData {
    const cdr::CdrLayout* layout;
    std::optional<cdr::CdrEncoding> encoding;
    ByteView bytes;

    bool fits() const
    {
        wire::Cursor cursor(bytes);
        if (encoding)
            cdr::walk(cursor, *layout, *encoding);
        return encoding && cursor.errorCount() == 0;
    }

    void show(const wire::Cursor& outer) const
    {
        if (!encoding || !outer.allowsOverlays() || !fits())
            return;
        wire::Cursor cursor = outer.subCursor(bytes, outer.listener());
        cdr::walk(cursor, *layout, *encoding);
    }

    nlohmann::ordered_json json() const
    {
        if (!encoding || !fits())
            return {};
        wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
        wire::Cursor cursor(bytes, &builder);
        cdr::walk(cursor, *layout, *encoding);
        return builder.isCut() ? nlohmann::ordered_json() : jsonOf(builder.take().children.front());
    }
};

/// TypeInformation has no encapsulation header, but only one byte order gives its DHEADER a size that fits.
XTypesData informationIn(ByteView bytes)
{
    const bool little = bytes.size() >= 4 && load<u32>(bytes.data(), ByteOrder::Little) <= bytes.size();
    return {&informationLayout(),
            cdr::CdrEncoding{little ? ByteOrder::Little : ByteOrder::Big, true, cdr::Extensibility::Mutable}, bytes};
}

XTypesData lookupIn(EntityId writer, ByteView payload)
{
    return {writer == requestWriter ? &layouts().request : &layouts().reply, encodingOf(payload),
            clip(payload, encapsulationSize)};
}

} // namespace

const cdr::CdrLayout& layoutOf(Structure structure)
{
    return *std::array{&informationLayout(), &layouts().object, &layouts().request,
                       &layouts().reply}[static_cast<std::size_t>(structure)];
}

types::Definitions requestDefinition()
{
    types::Definitions one{.referred = layouts().all.referred};
    for (const types::Definitions::Named& named : layouts().all.types) {
        if (named.name == "Request")
            one.types.push_back({std::string(requestTypeName), named.type, {"the built-in types of XTypes"}, true});
    }
    return one;
}

void showInformation(const wire::Cursor& cursor, ByteView information)
{
    informationIn(information).show(cursor);
}

void showLookup(const wire::Cursor& cursor, EntityId writer, ByteView payload)
{
    lookupIn(writer, payload).show(cursor);
}

nlohmann::ordered_json readInformation(ByteView information)
{
    return informationIn(information).json();
}

nlohmann::ordered_json readRequest(ByteView payload)
{
    return lookupIn(requestWriter, payload).json();
}

nlohmann::ordered_json readReply(ByteView payload)
{
    return lookupIn(replyWriter, payload).json();
}

} // namespace reprowire::rtps::xtypes
