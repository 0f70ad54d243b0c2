#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

#include <bit>
#include <memory>
#include <string>
#include <vector>

namespace reprowire::wire {

class Field;
struct BitPlace;
struct Node;
struct NodeContext;
struct Scaling;
struct TextCoding;

enum class FieldType : u8 {
    Unsigned,
    Hex,
    Signed,
    Flag,
    Ipv4,
    Float,
    Character,   ///< Latin-1, or a unit of UTF-16
    Timestamp,   ///< nanoseconds since 1970
    Interval,    ///< nanoseconds
    NtpTime,     ///< seconds since 1970 and a binary fraction, 32 bits each
    NtpDuration, ///< signed seconds and a binary fraction
    Blob,        ///< this type and the later ones hold bytes; the earlier ones hold a number
    Mac,
    Ipv6,
    Text,
    CString, ///< text whose last byte is a NUL
    Tree,    ///< a group of fields
};

constexpr bool holdsBytes(FieldType type)
{
    return type >= FieldType::Blob;
}

constexpr bool isText(FieldType type)
{
    return type == FieldType::Text || type == FieldType::CString;
}

constexpr bool isSigned(FieldType type)
{
    return type == FieldType::Signed || type == FieldType::Timestamp || type == FieldType::Interval ||
           type == FieldType::NtpDuration;
}

/// How the encoder computes a field that is not pinned.
enum class Derived : u8 {
    No,
    SizeOfNext,    ///< bytes in the next sibling
    SizeOfRest,    ///< bytes in all later siblings
    SizeOfLeaves,  ///< bytes in the later siblings before the first group
    SizeOfMessage, ///< bytes in the whole tree
    CountOfNext,   ///< children of the next sibling
    Padding,       ///< up to a multiple of `alignment`, or else of four, from the start of the message
    Filler,        ///< up to `filledSize` bytes with the previous sibling
    Rule,          ///< by `Traits::compute`, from the tree
    Checksum,      ///< by `Traits::compute`, from the finished bytes with this field zeroed
};

/// How a field appears in the line of its parent group in a tree.
enum class Caption : u8 {
    None,
    Title,   ///< the name of its value replaces the group's label
    Kind,    ///< like `Title`, but only in scenario files
    Summary, ///< its value is listed after the group's label
    From,    ///< like `Summary`, with an arrow after the value
};

/// What a field is in a payload that a definition describes.
enum class Role : u8 {
    None,
    Value,
    Selector,
    Struct, ///< `Traits::names` lists its optional members
    Union,
    Array,
    Holder, ///< a group of one value and its tag, header or length
    Absent, ///< an optional member that is not there; see `Traits::whenPresent`
};

/// Alignment normally counts from the start of the message. A field can restart the count at its own end, for the rest
/// of its group or for the rest of the message.
enum class AlignmentRestart : u8 { No, InGroup, InMessage };

struct ValueName {
    u64 value;
    std::string_view name;
};
using ValueNames = std::vector<ValueName>;

/// A field's content as a cursor found it. Signed numbers are sign-extended.
struct Value {
    u64 bits = 0;
    ByteView bytes{};
};

struct OwnedValue {
    u64 bits = 0;
    Bytes bytes{};

    Value view() const { return {bits, bytes}; }
    bool operator==(const OwnedValue&) const = default;
};

/// Lets the user type a small group as one value, such as a locator as `192.0.2.1:7400`.
struct Shorthand {
    std::string (*write)(const Node& group);
    /// Returns the group's children.
    Result<std::vector<Node>> (*read)(std::string_view text);
};

/// An object that contains descriptors which were made at run time, such as a DDS type. It must be created with
/// `std::make_shared`, because every tree that has one of its fields shares its ownership.
class DescriptorOwner : public std::enable_shared_from_this<DescriptorOwner> {
public:
    DescriptorOwner() = default;
    DescriptorOwner(const DescriptorOwner&) = delete;
    DescriptorOwner& operator=(const DescriptorOwner&) = delete;
    virtual ~DescriptorOwner() = default;
};
using DescriptorOwnerPtr = std::shared_ptr<const DescriptorOwner>;

/// The optional properties of a field.
struct Traits {
    ValueNames names{};
    /// The bit fields of this word.
    std::vector<const Field*> bits{};
    /// A second filter name, shared with related fields: `ip.addr` for `ip.src`.
    std::string_view alias{};
    Caption caption = Caption::None;
    Derived derived = Derived::No;
    /// Added to a derived size.
    int sizeOffset = 0;
    /// For `Derived::Padding`: the next field starts at a multiple of this. 0 stands for four.
    int alignment = 0;
    /// For `Derived::Filler`: the size of the previous sibling and the filler together.
    u32 filledSize = 0;
    /// The value decides which other fields the group has, as a union's discriminator does.
    bool affectsLayout = false;
    bool alwaysBigEndian = false;
    /// The value in a new message.
    u64 initial = 0;
    /// Replaces the standard text of the value in a tree.
    std::string (*describe)(const Node&) = nullptr;
    Result<OwnedValue> (*compute)(const NodeContext&) = nullptr;
    const Shorthand* shorthand = nullptr;
    /// The value that follows the largest one when the field counts up.
    u64 wrapsTo = 0;
    /// For a group: a child with `Caption::Title` or `Caption::Kind` says which kind of group it is.
    bool titled = false;
    /// For a titled group: a list of these groups ends with a sentinel, whose title has its initial value.
    bool terminated = false;
    /// For a generated field that the user can edit in the composer: its text in a new message.
    std::string_view choice{};
    const TextCoding* coding = nullptr;
    /// Null for a static descriptor.
    const DescriptorOwner* owner = nullptr;
    /// For `Role::Absent`: the field that the member has when it is present.
    const Field* whenPresent = nullptr;
    /// For bytes of variable size: the size in a new message.
    u32 initialSize = 0;
    Role role = Role::None;
    AlignmentRestart restart = AlignmentRestart::No;
    /// For padding: the padding is empty if no field follows it in its group.
    bool omittedAtEnd = false;
    /// For an optional member: `null` in a scenario file means that the member is absent.
    bool nullable = false;
    const Scaling* scaling = nullptr;
    /// For a value of `PackedBits`.
    const BitPlace* place = nullptr;
};

/// Identifies a filter name. All fields with that name have the same id.
using NameId = u64;

/// A set of names folded into 64 bits, so that one AND tells a cursor that nobody asks for a field.
using Interest = u64;
constexpr Interest everything = ~Interest{0};
constexpr Interest interestIn(NameId name)
{
    return Interest{1} << name % 64;
}

/// Describes one field. A protocol's descriptors are statics beside their walk, and enter themselves in the registry.
/// A payload's descriptors come from a `FieldPool`.
class Field {
public:
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    /// Empty if the value has no name.
    std::string_view nameOf(u64 value) const;
    bool answersTo(NameId id) const { return id == nameId || id == aliasId; }
    /// For a bit field: `extract` takes its value out of the word, and `insert` shifts a value to its position.
    u64 extract(u64 word) const { return std::rotr(word & mask, shift); }
    u64 insert(u64 value) const { return std::rotl(value, shift); }
    /// The descriptor stays valid as long as the result is held. Null for a static descriptor.
    DescriptorOwnerPtr keepAlive() const { return traits.owner ? traits.owner->shared_from_this() : nullptr; }
    int bitCount() const { return mask ? static_cast<int>(std::bit_width(mask)) - shift : width * 8; }

    const std::string_view name;
    const std::string_view label;
    const FieldType type;
    /// The size on the wire in bytes, or 0 if the size varies.
    const u8 width;
    /// For a bit field: its bits in the word, and how far its value is shifted left.
    const u64 mask;
    const int shift;
    /// Stored as two 32-bit words, high first, each in the current byte order.
    const bool wordPair;
    const Traits traits;
    const NameId nameId;
    const NameId aliasId;
    const Interest interest;

protected:
    struct WireFormat {
        u8 width = 0;
        u64 mask = 0;
        int shift = 0;
        bool wordPair = false;
    };
    Field(std::string_view filterName, std::string_view shownLabel, FieldType valueType, WireFormat format,
          Traits details);
    ~Field() = default;
};

inline bool isPadding(const Field& field)
{
    return field.traits.derived == Derived::Padding || field.traits.derived == Derived::Filler;
}

template <class T, u8 Width = sizeof(T)>
struct Number : Field {
    Number(std::string_view filterName, std::string_view shownLabel,
           FieldType valueType = std::is_signed_v<T> ? FieldType::Signed : FieldType::Unsigned, Traits details = {})
        : Field(filterName, shownLabel, valueType, {.width = Width}, std::move(details))
    {
    }
};
using U8 = Number<u8>;
using U16 = Number<u16>;
using U24 = Number<u32, 3>;
using U32 = Number<u32>;
using I16 = Number<i16>;
using I32 = Number<i32>;

struct WordPair : Field {
    WordPair(std::string_view filterName, std::string_view shownLabel, FieldType valueType, Traits details = {})
        : Field(filterName, shownLabel, valueType, {.width = 8, .wordPair = true}, std::move(details))
    {
    }
};

/// A bit field. The word that contains it lists it in `Traits::bits`.
struct Bits : Field {
    /// `unitBits` scales the value. With 4, an offset in units of 16 bytes is read as a number of bytes.
    Bits(std::string_view filterName, std::string_view shownLabel, u64 bitMask, FieldType valueType = FieldType::Flag,
         Traits details = {}, int unitBits = 0)
        : Field(filterName, shownLabel, valueType, {.mask = bitMask, .shift = std::countr_zero(bitMask) - unitBits},
                std::move(details))
    {
    }
    u32 of(u64 word) const { return static_cast<u32>(extract(word)); }
    bool in(u64 word) const { return (word & mask) != 0; }
};

struct Octets : Field {
    Octets(std::string_view filterName, std::string_view shownLabel, u8 size = 0, FieldType valueType = FieldType::Blob,
           Traits details = {})
        : Field(filterName, shownLabel, valueType, {.width = size}, std::move(details))
    {
    }
};

struct Group : Field {
    Group(std::string_view filterName, std::string_view shownLabel, Traits details = {})
        : Field(filterName, shownLabel, FieldType::Tree, {}, std::move(details))
    {
    }
};

/// A field that has no bytes on the wire, such as a frame's number or a writer's topic.
struct GeneratedField : Field {
    GeneratedField(std::string_view filterName, std::string_view shownLabel, FieldType valueType, Traits details = {},
                   u8 numberWidth = 8)
        : Field(filterName, shownLabel, valueType, {.width = holdsBytes(valueType) ? u8{0} : numberWidth},
                std::move(details))
    {
    }
};

} // namespace reprowire::wire
