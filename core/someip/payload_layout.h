#pragma once

#include "core/types/type.h"
#include "core/wire/cursor.h"

namespace reprowire::someip {

/// A type with every choice of its layout made, and the descriptors of its fields.
struct PayloadLayout {
    enum class Kind : u8 { Number, String, Octets, Array, Struct, Union };

    Kind kind = Kind::Number;
    /// Null for a number, a fixed string or fixed octets that stand alone.
    const wire::Group* group = nullptr;
    const wire::Field* number = nullptr;
    const wire::Octets* bytes = nullptr;
    /// For a tagged member.
    const wire::Field* tag = nullptr;
    const wire::Field* selector = nullptr;
    /// Up to the size of a union's data.
    const wire::Octets* filler = nullptr;
    /// Follows it, up to the alignment.
    const wire::Octets* padding = nullptr;
    std::vector<PayloadLayout> parts{};
    ByteOrder order = ByteOrder::Big;
    u8 lengthWidth = 0;
    /// For the tagged members of a struct that have wire type 4.
    u8 taggedWidth = 4;
    u32 id = 0;
    u32 size = 0;
    u32 least = 0;
    u32 most = 0;
    bool optional = false;
    bool tagged = false;
    bool allowsNull = true;
    bool lengthCoversSelector = false;
    bool selectorFirst = false;

    const wire::Field& field() const { return group ? *group : number ? *number : *bytes; }
    /// Whether its size on the wire depends on its value.
    bool varies() const;
};

/// Another reading of a definition, to try on a payload that does not fit.
struct Alternative {
    std::string_view text{};
    bool swapsOrder = false;
    bool legacyStrings = false;
    std::optional<u8> lengthWidth{};
    std::optional<u8> structLength{};
};

/// `arguments` is a struct; they have no length field of their own.
PayloadLayout layoutFor(const types::Type& arguments, const types::Layout& layout, const Alternative& alternative = {});
/// Walks the arguments. Bytes after them are left.
void walkValues(wire::Cursor& cursor, const PayloadLayout& layout);
/// "1: 2a, 2: 010203", if a payload of no known type is exactly two or more tagged members with rising ids.
std::string readAsTagged(ByteView payload);
/// The group of a payload's values.
const wire::Group& valuesGroup();

} // namespace reprowire::someip
