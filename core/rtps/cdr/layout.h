#pragma once

#include "core/rtps/cdr/encoding.h"

#include <deque>

namespace reprowire::rtps::cdr {

/// A member, an element or a discriminator at one place in a type, with the descriptors of its fields.
struct Part {
    enum class Kind : u8 { Number, LongDouble, String, WideString, Octets, Array, Struct, Union };

    Kind kind = Kind::Number;
    /// A number has its group only behind a header. There it is `held`.
    const wire::Group* group = nullptr;
    const wire::Field* number = nullptr;
    const wire::Field* held = nullptr;
    /// The same two for a wide character of four bytes.
    std::array<const wire::Field*, 2> fourBytes{};
    /// Big-endian and little-endian; then the same for the quirk that concerns it. Most need only the first.
    std::array<const wire::Octets*, 4> bytes{};
    /// For an optional member.
    const wire::Group* absent = nullptr;
    /// For a member that may have a header.
    const wire::Field* emHeader = nullptr;
    const wire::Field* parameterId = nullptr;
    const wire::Field* longId = nullptr;

    /// Members, or the one element.
    std::vector<const Part*> parts{};
    /// A union's discriminator, once for each member with the value that selects it as its initial one, and once more.
    std::vector<const Part*> discriminators{};
    std::vector<u64> labels{};
    /// Its path in the key's text.
    std::string path{};
    Extensibility extensibility = Extensibility::Final;
    u32 id = 0;
    /// Bytes of a number, or elements of a fixed array.
    u32 size = 0;
    u32 most = 0;
    /// Its place in the key by declaration, and by id.
    std::array<u32, 2> ranks{};
    bool isDefault = false;
    bool inKey = false;
    bool isEnum = false;
    /// For an array or a sequence: XCDR2 puts a DHEADER before it, without and with `fewerDelimiters`.
    std::array<bool, 2> delimited{};
};

/// A type, ready to be walked. Drafts and trees refer to it, so it lasts as long as the program.
struct CdrLayout {
    /// The same type always gives the same plan. With `sharedName`, fields are named "sharedName.member" at any depth.
    static const CdrLayout& of(const types::Type& type, std::string_view sharedName = {});

    /// The quirks that make a difference to such a payload.
    Quirks sensitivity(const CdrEncoding& encoding) const;

    const Part* root = nullptr;

    /// What stacks send it with.
    CdrEncoding usual{};
    bool isKeyed = false;
    bool ofRos = false;
    /// Whether the largest key has more than 16 bytes in XCDR1, and in XCDR2.
    std::array<bool, 2> hasLongKey{};
    Quirks quirks = 0;
    std::deque<Part> parts{};
};

/// The members of a struct that are in the key, by id or as declared.
std::vector<const Part*> keyMembersOf(const Part& holder, bool byId);

} // namespace reprowire::rtps::cdr
