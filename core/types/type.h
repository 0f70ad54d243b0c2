#pragma once

#include "core/wire/packed_bits.h"
#include "core/wire/scaling.h"
#include "core/wire/text_coding.h"

#include <map>
#include <memory>
#include <optional>
#include <set>

namespace reprowire::types {

/// The position of a definition in its file.
struct Origin {
    std::string file{};
    int line = 0;
    int column = 0;

    /// Gives "climate.fidl:12" or "pose.idl:3:14".
    std::string text() const;
};

/// How SOME/IP values are serialized. A setting that is absent is inherited from the enclosing type or operation. The
/// lengths and the selector are the widths of those fields, in bytes.
struct Layout {
    std::optional<ByteOrder> order{};
    std::optional<u8> arrayLength{};
    std::optional<u8> stringLength{};
    std::optional<u8> structLength{};
    std::optional<u8> unionLength{};
    std::optional<u8> selector{};
    std::optional<u8> alignment{};
    std::optional<wire::TextCoding::Encoding> encoding{};
    /// If true, strings have no byte order mark and no terminator.
    std::optional<bool> legacyStrings{};
    /// If true, tagged members are written with the wire types 5 to 7.
    std::optional<bool> dynamicLength{};
    std::optional<bool> lengthCoversSelector{};
    std::optional<bool> selectorFirst{};

    /// This layout, overridden by the settings that `inner` has.
    Layout with(const Layout& inner) const;
};

struct Type;
using TypePtr = std::shared_ptr<const Type>;

struct Member {
    std::string name;
    TypePtr type;
    /// A TLV Data ID, the selector value of a SOME/IP union, or a DDS member id.
    std::optional<u32> id{};
    bool optional = false;
    bool key = false;
    /// In a DDS union: the discriminator values that select this member, and whether it is the default case.
    std::vector<u64> labels{};
    bool isDefault = false;
    /// For a number: its value in a new message, written as a user would type it.
    std::string initial{};
    /// For a signal or a bit field: its bits, counted from the first of the neighbouring members that have a place.
    std::optional<wire::BitPlace> place{};
    /// For a tagged member: the width of its length field, if that is not the same for all members.
    std::optional<u8> taggedWidth{};
};

/// The type model that all importers produce, and that the SOME/IP and CDR layouts are built from.
struct Type {
    /// Only DDS has the last two kinds. A reference stands for a type that is not complete yet, as in a recursive type.
    enum class Kind : u8 { Boolean, Unsigned, Signed, Float, String, Array, Struct, Union, LongDouble, Reference };
    /// Vendors assume different defaults for a type that states no extensibility, so `Unstated` is kept apart.
    enum class Extensibility : u8 { Unstated, Final, Appendable, Mutable };
    struct BitRange {
        std::string name;
        u64 mask = 0;
    };

    Kind kind = Kind::Struct;
    std::string name{};
    /// The bytes of a number or a fixed string, the elements of a fixed array, or the size that a union's data is
    /// padded to. For a struct of signals, it is the size of their PDU. 0 if the size varies.
    u32 size = 0;
    /// The bounds on the bytes of a string or the elements of an array. 0 means no bound. For a bitset, `most` is the
    /// number of bits.
    u32 least = 0;
    u32 most = 0;
    std::vector<std::pair<u64, std::string>> enumerators{};
    std::vector<BitRange> bits{};
    /// An array has one member, which is its element type.
    std::vector<Member> members{};
    bool tagged = false;
    bool allowsNull = true;
    /// The width of this type's own length field. It overrides the layout.
    std::optional<u8> length{};
    Layout layout{};
    /// For a number that does not fill its `size`: the bits that it has on the wire. See `structOf`.
    u8 bitCount = 0;
    /// Padding follows the value, up to a multiple of this many bytes from the start of the message.
    u8 paddedTo = 1;
    /// For a legacy string.
    wire::TextCoding::Partly partly{};
    std::optional<wire::Scaling> scaling{};

    Extensibility extensibility = Extensibility::Unstated;
    /// True for a char or a wchar, which is stored as an unsigned number.
    bool character = false;
    bool wide = false;
    /// True for a map, which is stored as an array of structs with a key and a value.
    bool isMap = false;
    /// True if `bits` are the fields of a bitset, and false if they are the flags of a bitmask.
    bool isBitset = false;
    TypePtr discriminator{};
    /// The type that a reference stands for. The pointer is weak, so the code that makes a reference must keep that
    /// type alive.
    std::shared_ptr<std::weak_ptr<const Type>> target{};

    /// `finish` sets the nesting depth and the total number of fields, in order to reject absurd types.
    u32 depth = 1;
    u64 fieldCount = 1;

    bool isNumber() const { return kind <= Kind::Float; }
    bool isOctet() const
    {
        return kind == Kind::Unsigned && size == 1 && enumerators.empty() && bits.empty() && !character && !scaling &&
               bitCount == 0 && paddedTo == 1;
    }
    /// The target of a reference if it is known, and otherwise this type.
    const Type& resolved() const;
    /// The type's name, or a text such as "uint16[..5]" if it has no name.
    std::string text() const;
};

constexpr u32 deepestType = 40;

/// Checks a SOME/IP type, and rejects it if it is invalid, or absurdly deep or large.
Result<TypePtr> finish(Type type);
/// Like `finish`, for a DDS type. An array counts as only one element, because the CDR walk limits the elements as it
/// goes.
Result<TypePtr> finishForDds(Type type);
/// Accepts the names that definition languages use for basic types, such as uint8, UInt8, sint8, A_INT8 and uint8_t.
TypePtr basicType(std::string_view name);
/// Gives an integer that many bits on the wire.
Result<> setBitCount(Type& number, u64 bits);
Result<TypePtr> arrayOf(TypePtr element, Type array = {});
/// Members with a `bitCount` are packed one after another, from the highest bit of a byte on.
Result<TypePtr> structOf(std::vector<Member> members, std::string name = {});

} // namespace reprowire::types
