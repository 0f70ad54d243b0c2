#pragma once

#include "core/rtps/vendor.h"
#include "core/types/type.h"

namespace reprowire::rtps::cdr {

using Extensibility = types::Type::Extensibility;

/// Where stacks depart from XTypes 1.3, or it leaves them a choice. Nothing on the wire says which apply.
enum Quirk : u8 {
    /// A nested type that states no extensibility is final, not appendable.
    finalByDefault = 1 << 0,
    /// A wide string's length counts characters, not bytes.
    countsWideCharacters = 1 << 1,
    /// A wide character has four bytes.
    fourByteCharacters = 1 << 2,
    /// No DHEADER comes before a list of enums or bitmasks, or a map of numbers whatever its keys are.
    fewerDelimiters = 1 << 3,
    x87LongDouble = 1 << 4,
    /// A serialized key has no DHEADER or member header, and in XCDR2 its members are in the order of their ids.
    flatKeys = 1 << 5,
    /// A ROS 2 request or response starts with its client and number.
    requestHeader = 1 << 6,
    /// In XCDR1, alignment goes on counting from the last member header after that member has ended.
    keepsOrigin = 1 << 7,
};
using Quirks = int;

struct Dialect {
    std::string_view name;
    Quirks quirks;
};

/// The first is that of a new message.
std::span<const Dialect> dialects();
/// Indices of all dialects, the likeliest first.
std::span<const u8> dialectsOf(VendorId sender, bool ofRos);

/// How one payload is laid out.
struct CdrEncoding {
    /// Absent if the id is of no CDR encoding.
    static std::optional<CdrEncoding> of(u16 encapsulation);

    u16 encapsulation() const;
    /// "XCDR2 appendable, little-endian"
    std::string text() const;
    bool has(Quirk quirk) const { return (quirks & quirk) != 0; }

    ByteOrder order = ByteOrder::Little;
    bool xcdr2 = false;
    /// Of the outermost type. XCDR1 has one id for final and appendable.
    Extensibility top = Extensibility::Final;
    Quirks quirks = 0;
    bool keyOnly = false;
    /// For the composer: empty padding has a leaf, and nothing is made up for a member that is missing.
    bool editable = false;
};

} // namespace reprowire::rtps::cdr
