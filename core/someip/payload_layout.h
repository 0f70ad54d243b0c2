#pragma once

#include "core/types/type.h"
#include "core/wire/cursor.h"

namespace reprowire::someip {

/// A type with every serialization setting resolved, and pointers to the descriptors of its fields.
struct PayloadLayout {
    enum class Kind : u8 { Number, String, Octets, Array, Struct, Union, Packed };

    Kind kind = Kind::Number;
    /// Null for a number, a fixed string or fixed octets that stand alone.
    const wire::Group* group = nullptr;
    const wire::Field* number = nullptr;
    const wire::Octets* bytes = nullptr;
    /// Set for a member of a tagged (TLV) struct.
    const wire::Field* tag = nullptr;
    const wire::Field* selector = nullptr;
    /// The padding up to the fixed size of a union's data.
    const wire::Octets* filler = nullptr;
    /// The padding after this member, up to the alignment.
    const wire::Octets* padding = nullptr;
    /// The signals or bit fields that follow each other in a struct.
    wire::PackedBits packed{};
    std::vector<PayloadLayout> parts{};
    ByteOrder order = ByteOrder::Big;
    u8 lengthWidth = 0;
    /// For a tagged struct: the width of the length field of members that have wire type 4.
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
    /// The length field of this array wrongly counts elements. Only a `SettingsVariant` sets this.
    bool countsElements = false;

    const wire::Field& field() const
    {
        if (group)
            return *group;
        return number ? *number : *bytes;
    }
    /// The fixed size or the bound of a string or an array, or the largest number if it has neither.
    u32 mostElements() const
    {
        if (size != 0)
            return size;
        return most != 0 ? most : UINT32_MAX;
    }
    /// Whether its size on the wire depends on its value.
    bool varies() const;
};

/// A change of the serialization settings, to try on a payload that does not fit its definition.
struct SettingsVariant {
    /// Completes the sentence "It would fit ...".
    std::string_view text{};
    bool swapsOrder = false;
    bool legacyStrings = false;
    bool countsElements = false;
    std::optional<u8> lengthWidth{};
    std::optional<u8> structLength{};
};

/// `arguments` is a struct, but it never has a length field. The result also owns the descriptors.
std::shared_ptr<const PayloadLayout> layoutFor(const types::Type& arguments, const types::Layout& settings,
                                               const SettingsVariant& variant = {});
/// Walks the arguments. Bytes after them stay unread.
void walkValues(wire::Cursor& cursor, const PayloadLayout& layout);
/// Returns text such as "1: 2a, 2: 010203" if the payload is just two or more tagged members with rising ids, and
/// otherwise nothing. It is for payloads without a definition.
std::string readAsTagged(ByteView payload);
/// A descriptor that is alike (see `wire::areAlike`) to the group of any payload's values.
const wire::Group& valuesGroup();

} // namespace reprowire::someip
