#pragma once

#include "core/wire/text_coding.h"

#include <map>
#include <memory>
#include <optional>

namespace reprowire::types {

/// Where something is defined.
struct Origin {
    std::string file{};
    int line = 0;

    /// "climate.fidl:12"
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
    /// A Data ID, or a union's selector value.
    std::optional<u32> id{};
    bool optional = false;
};

/// A type that every importer can give, and every payload encoding can read.
struct Type {
    enum class Kind : u8 { Boolean, Unsigned, Signed, Float, String, Array, Struct, Union };
    struct BitRange {
        std::string name;
        u64 mask = 0;
    };

    Kind kind = Kind::Struct;
    std::string name{};
    /// Bytes of a number or a fixed string, elements of a fixed array, or the size that a union's data is padded to.
    /// 0 if that varies.
    u32 size = 0;
    /// Bounds on the bytes of a string or the elements of an array; 0 for none.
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
    /// Set by `finish`.
    u32 depth = 1;
    u64 weight = 1;

    bool isNumber() const { return kind <= Kind::Float; }
    /// "uint16[..5]", or its name.
    std::string text() const;
};

constexpr u32 deepestType = 40;

/// Checks it, and refuses one that is absurdly deep or large.
Result<TypePtr> finish(Type type);
/// Takes the names that definition languages have for basic types, such as uint8, UInt8, sint8, A_INT8 and uint8_t.
TypePtr basicType(std::string_view name);
Result<TypePtr> arrayOf(TypePtr element, Type array = {});
Result<TypePtr> structOf(std::vector<Member> members, std::string name = {});

} // namespace reprowire::types
