#pragma once

#include "core/wire/text_coding.h"

#include <map>
#include <memory>
#include <optional>
#include <set>

namespace reprowire::types {

/// Where something is defined.
struct Origin {
    std::string file{};
    int line = 0;
    int column = 0;

    /// "climate.fidl:12" or "pose.idl:3:14"
    std::string text() const;
};

/// How values are serialized. What is not set is inherited from what encloses it. Widths are in bytes.
struct Layout {
    std::optional<ByteOrder> order{};
    std::optional<u8> arrayLength{};
    std::optional<u8> stringLength{};
    std::optional<u8> structLength{};
    std::optional<u8> unionLength{};
    std::optional<u8> selector{};
    std::optional<u8> alignment{};
    std::optional<wire::TextCoding::Encoding> encoding{};
    /// Strings have neither byte order mark nor terminator.
    std::optional<bool> legacyStrings{};
    /// Tagged members are written with wire types 5 to 7.
    std::optional<bool> dynamicLength{};
    std::optional<bool> lengthCoversSelector{};
    std::optional<bool> selectorFirst{};

    /// With the settings of `inner` in place of these.
    Layout with(const Layout& inner) const;
};

struct Type;
using TypePtr = std::shared_ptr<const Type>;

struct Member {
    std::string name;
    TypePtr type;
    /// A Data ID, a SOME/IP union's selector value, or a DDS member id.
    std::optional<u32> id{};
    bool optional = false;
    bool key = false;
    /// In a DDS union: the discriminators that select it, and whether all others do too.
    std::vector<u64> labels{};
    bool isDefault = false;
    /// A number's value in a new message, as a user would type it.
    std::string initial{};
};

/// A type that every importer can give, and every payload encoding can read.
struct Type {
    /// The last two are DDS's alone. A reference stands for a type that is not complete yet, as in recursion.
    enum class Kind : u8 { Boolean, Unsigned, Signed, Float, String, Array, Struct, Union, LongDouble, Reference };
    /// Vendors differ in what they make of a type that states none.
    enum class Extensibility : u8 { Unstated, Final, Appendable, Mutable };
    struct BitRange {
        std::string name;
        u64 mask = 0;
    };

    Kind kind = Kind::Struct;
    std::string name{};
    /// Bytes of a number or a fixed string, elements of a fixed array, or the size that a union's data is padded to.
    /// 0 if that varies.
    u32 size = 0;
    /// Bounds on the bytes of a string or the elements of an array; 0 for none. `most` is also a bitset's count of
    /// bits.
    u32 least = 0;
    u32 most = 0;
    std::vector<std::pair<u64, std::string>> enumerators{};
    std::vector<BitRange> bits{};
    /// An array has one, its element.
    std::vector<Member> members{};
    bool tagged = false;
    bool allowsNull = true;
    /// Of its own length field, whatever the layout says.
    std::optional<u8> length{};
    Layout layout{};

    Extensibility extensibility = Extensibility::Unstated;
    /// An unsigned number that is a char or a wchar.
    bool character = false;
    bool wide = false;
    /// An array of structs of a key and a value.
    bool isMap = false;
    /// Its `bits` are those of a bitset rather than of a bitmask.
    bool isBitset = false;
    TypePtr discriminator{};
    /// Of a reference. It is weak, so whoever makes it keeps the type.
    std::shared_ptr<std::weak_ptr<const Type>> target{};

    /// Set by `finish`.
    u32 depth = 1;
    u64 weight = 1;

    bool isNumber() const { return kind <= Kind::Float; }
    bool isOctet() const
    {
        return kind == Kind::Unsigned && size == 1 && enumerators.empty() && bits.empty() && !character;
    }
    /// What a reference stands for, if that is known, and otherwise this.
    const Type& resolved() const;
    /// "uint16[..5]", or its name.
    std::string text() const;
};

constexpr u32 deepestType = 40;

/// Checks it, and refuses one that is absurdly deep or large.
Result<TypePtr> finish(Type type);
/// The same for DDS, where the elements of an array add no weight, since a walk counts them as it goes.
Result<TypePtr> finishForDds(Type type);
/// Takes the names that definition languages have for basic types, such as uint8, UInt8, sint8, A_INT8 and uint8_t.
TypePtr basicType(std::string_view name);
/// Adds the names of its members and bits at any depth, unless it has been seen.
void collectNames(const Type& type, std::set<const Type*>& seen, std::set<std::string>& names);
Result<TypePtr> arrayOf(TypePtr element, Type array = {});
Result<TypePtr> structOf(std::vector<Member> members, std::string name = {});

} // namespace reprowire::types
