#pragma once

#include "core/util/bytes.h"

#include "core/util/result.h"
#include <bit>
#include <string>

namespace reprowire::wire {

class Field;
struct Node;
struct NodeContext;
struct TextCoding;

enum class Type : u8 {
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
    Blob,        ///< this and the types below hold bytes; those above hold bits
    Mac,
    Ipv6,
    Text,
    CString, ///< text whose last byte is a NUL
    Tree,    ///< a group of fields
};

constexpr bool holdsBytes(Type type)
{
    return type >= Type::Blob;
}

constexpr bool isText(Type type)
{
    return type == Type::Text || type == Type::CString;
}

constexpr bool isSigned(Type type)
{
    return type == Type::Signed || type == Type::Timestamp || type == Type::Interval || type == Type::NtpDuration;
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

/// What a field gives to the line of its group in a tree.
enum class Caption : u8 {
    None,
    Title,
    Kind, ///< a title in files only
    Summary,
    From, ///< part of the summary, with an arrow after it
};

/// What a field is in a payload that a definition describes.
enum class Role : u8 {
    None,
    Value,
    Selector,
    Struct, ///< its `names` are its optional members
    Union,
    Array,
    Holder, ///< one value with its tag or length
    Absent, ///< an optional member that is not there; its `context` is the field that it would have
};

/// Whether later padding counts from the end of a field, rather than from the start of the message.
enum class Restart : u8 { No, InItsGroup, ForGood };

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

/// Lets a small group be typed as one value.
struct Shorthand {
    std::string (*write)(const Node& group);
    /// Gives the group's children.
    Result<std::vector<Node>> (*read)(std::string_view text);
};

struct Traits {
    ValueNames names{};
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
    /// The layout of its group depends on the value.
    bool affectsLayout = false;
    bool alwaysBigEndian = false;
    /// The value in a new message.
    u64 initial = 0;
    /// Replaces the standard text of the value in a tree.
    std::string (*describe)(const Node&) = nullptr;
    Result<OwnedValue> (*compute)(const NodeContext&) = nullptr;
    const Shorthand* shorthand = nullptr;
    /// Where a counter starts again.
    u64 wrapsTo = 0;
    /// For a group: its `Title` or `Kind` field says what it is.
    bool titled = false;
    /// For a titled group: a list of them ends with one of the initial kind.
    bool terminated = false;
    /// For a note: the user chooses it, and derived fields follow. This is its text in a new message.
    std::string_view choice{};
    const TextCoding* coding = nullptr;
    /// For `compute`, or as its role says.
    const void* context = nullptr;
    /// Of bytes whose size varies, in a new message.
    u32 initialSize = 0;
    Role role = Role::None;
    Restart restart = Restart::No;
    /// For padding: there is none at the end of a group.
    bool omittedAtEnd = false;
    /// For an optional member: null in a file says that it is absent.
    bool nullable = false;
};

/// The same for all fields that share a filter name.
using NameId = u32;

/// A set of names folded into 64 bits, so that one AND tells a cursor that nobody asks for a field.
using Interest = u64;
constexpr Interest everything = ~Interest{0};
constexpr Interest interestIn(NameId name)
{
    return Interest{1} << name % 64;
}

/// Describes one field. Descriptors are statics beside their walk, and enter themselves in the registry.
class Field {
public:
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    /// Empty if the value has no name.
    std::string_view nameOf(u64 value) const;
    bool answersTo(NameId id) const { return id == nameId || id == aliasId; }
    /// For part of a word: its value in the word, and the bits that a value sets.
    u64 extract(u64 word) const { return std::rotr(word & mask, shift); }
    u64 insert(u64 value) const { return std::rotl(value, shift); }
    int bitCount() const { return mask ? static_cast<int>(std::bit_width(mask)) - shift : width * 8; }

    const std::string_view name;
    const std::string_view label;
    const Type type;
    /// Bytes on the wire; 0 if that varies.
    const u8 width;
    /// For part of a word: its bits, and how far its value is moved up.
    const u64 mask;
    const int shift;
    /// Stored as two 32-bit words, high first, each in the byte order in force.
    const bool wordPair;
    const Traits traits;
    const NameId nameId;
    const NameId aliasId;
    const Interest interest;

protected:
    struct Layout {
        u8 width = 0;
        u64 mask = 0;
        int shift = 0;
        bool wordPair = false;
    };
    Field(std::string_view filterName, std::string_view shownLabel, Type valueType, Layout layout, Traits details);
    ~Field() = default;
};

inline bool isPadding(const Field& field)
{
    return field.traits.derived == Derived::Padding || field.traits.derived == Derived::Filler;
}

template <class T, u8 Width = sizeof(T)>
struct Number : Field {
    Number(std::string_view filterName, std::string_view shownLabel,
           Type valueType = std::is_signed_v<T> ? Type::Signed : Type::Unsigned, Traits details = {})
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
    WordPair(std::string_view filterName, std::string_view shownLabel, Type valueType, Traits details = {})
        : Field(filterName, shownLabel, valueType, {.width = 8, .wordPair = true}, std::move(details))
    {
    }
};

/// Part of a word; the word lists it in `Traits::bits`.
struct Bits : Field {
    /// An offset that counts 16-byte units reads in bytes with `unitBits` 4.
    Bits(std::string_view filterName, std::string_view shownLabel, u64 bitMask, Type valueType = Type::Flag,
         Traits details = {}, int unitBits = 0)
        : Field(filterName, shownLabel, valueType, {.mask = bitMask, .shift = std::countr_zero(bitMask) - unitBits},
                std::move(details))
    {
    }
    u32 of(u64 word) const { return static_cast<u32>(extract(word)); }
    bool in(u64 word) const { return (word & mask) != 0; }
};

struct Octets : Field {
    Octets(std::string_view filterName, std::string_view shownLabel, u8 size = 0, Type valueType = Type::Blob,
           Traits details = {})
        : Field(filterName, shownLabel, valueType, {.width = size}, std::move(details))
    {
    }
};

struct Group : Field {
    Group(std::string_view filterName, std::string_view shownLabel, Traits details = {})
        : Field(filterName, shownLabel, Type::Tree, {}, std::move(details))
    {
    }
};

/// A fact that takes no bytes of its own, such as a frame's number or a writer's topic.
struct GeneratedField : Field {
    GeneratedField(std::string_view filterName, std::string_view shownLabel, Type valueType, Traits details = {},
                   u8 numberWidth = 8)
        : Field(filterName, shownLabel, valueType, {.width = holdsBytes(valueType) ? u8{0} : numberWidth},
                std::move(details))
    {
    }
};

} // namespace reprowire::wire
