#pragma once

#include "core/rtps/cdr/encoding.h"
#include "core/wire/field_pool.h"

#include <deque>

namespace reprowire::rtps::cdr {

/// A member, an element or a discriminator at one place in a type, with the descriptors of its fields.
struct CdrPart {
    enum class Kind : u8 { Number, LongDouble, String, WideString, Octets, Array, Struct, Union };

    Kind kind = Kind::Number;
    /// A number has a group only if it follows a member header.
    const wire::Group* group = nullptr;
    /// The field of a number that stands alone.
    const wire::Field* number = nullptr;
    /// The field of a number inside its group.
    const wire::Field* held = nullptr;
    /// These replace `number` and `held` where a wide character has four bytes.
    std::array<const wire::Field*, 2> fourBytes{};
    /// Strings and octets use only the first field. A wide string or a long double has a big-endian and a little-endian
    /// field, followed by the same pair for the quirk that changes its format.
    std::array<const wire::Octets*, 4> bytes{};
    /// Stands in the tree for an optional member that is absent.
    const wire::Group* absent = nullptr;
    /// These three are set for a member that can have a header.
    const wire::Field* emHeader = nullptr;
    const wire::Field* parameterId = nullptr;
    const wire::Field* longId = nullptr;

    /// The members of a struct or a union, or the element of an array.
    std::vector<const CdrPart*> parts{};
    /// A union has one discriminator for each member, whose initial value selects that member. The last one is for
    /// decoding, and for a scenario that names no member.
    std::vector<const CdrPart*> discriminators{};
    std::vector<u64> labels{};
    /// For a key member: its name in the text of the key, such as "header.id".
    std::string path{};
    Extensibility extensibility = Extensibility::Final;
    u32 id = 0;
    /// The bytes of a number, or the elements of a fixed array.
    u32 size = 0;
    /// The bound of a string or a sequence, or 0 if it has none.
    u32 most = 0;
    /// The member's position in the key, in the order of declaration and in the order of ids.
    std::array<u32, 2> ranks{};
    bool isDefault = false;
    bool inKey = false;
    bool isEnum = false;
    /// Whether XCDR2 puts a DHEADER before this array or sequence. The second flag is for the quirk `fewerDelimiters`.
    std::array<bool, 2> delimited{};
};

/// A type in the form that `cdr::walk` needs, with the descriptors of its fields.
struct CdrLayout {
    /// `owner` is the object that contains this layout, or null if the layout is static. With `sharedName`, the fields
    /// are named "sharedName.member" at any depth, which only a layout of `Registry::Deferred` may ask for.
    CdrLayout(const types::Type& type, const wire::DescriptorOwner* owner, std::string_view sharedName = {});

    /// The quirks that change how this type is serialized in that encoding.
    Quirks sensitivity(const CdrEncoding& encoding) const;

    const CdrPart* root = nullptr;

    /// The encoding that stacks use for this type by default.
    CdrEncoding usual{};
    bool isKeyed = false;
    bool ofRos = false;
    /// Whether the largest key has more than 16 bytes in XCDR1, and in XCDR2.
    std::array<bool, 2> hasLongKey{};
    Quirks quirks = 0;
    std::deque<CdrPart> parts{};
    wire::FieldPool fields;
};

/// Whether the name is like that of a ROS 2 message, service or action, such as "std_msgs::msg::String".
bool hasRosModule(std::string_view typeName);
/// The members of a struct that are in the key, in the order of their ids or of their declaration.
std::vector<const CdrPart*> keyMembersOf(const CdrPart& holder, bool byId);

} // namespace reprowire::rtps::cdr
