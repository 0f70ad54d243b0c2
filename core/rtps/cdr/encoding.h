#pragma once

#include "core/rtps/vendor.h"
#include "core/types/type.h"

namespace reprowire::rtps::cdr {

using Extensibility = types::Type::Extensibility;

/// The ways in which stacks deviate from XTypes 1.3 or use a choice that it leaves. The wire does not say which apply.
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
    /// A ROS 2 request or response starts with the client's id and a sequence number.
    requestHeader = 1 << 6,
    /// In XCDR1, alignment goes on counting from the last member header after that member has ended.
    keepsOrigin = 1 << 7,
};
using Quirks = int;

struct Dialect {
    std::string_view name;
    Quirks quirks;
};

/// A new message uses the first dialect.
std::span<const Dialect> dialects();
/// The indices of all dialects, with the likeliest for that sender first.
std::span<const u8> dialectsOf(VendorId sender, bool ofRos);

/// The index of the dialect that a stack's readers expect.
u8 dialectReadBy(VendorId vendor, u32 majorVersion, bool ofRos);

/// How one payload is laid out.
struct CdrEncoding {
    /// Returns nothing if the encapsulation id does not stand for CDR.
    static std::optional<CdrEncoding> of(u16 encapsulation);

    u16 encapsulation() const;
    /// A description such as "XCDR2 appendable, little-endian".
    std::string text() const;
    bool has(Quirk quirk) const { return (quirks & quirk) != 0; }

    ByteOrder order = ByteOrder::Little;
    bool xcdr2 = false;
    /// The extensibility of the outermost type. XCDR1 has one id for final and appendable.
    Extensibility top = Extensibility::Final;
    Quirks quirks = 0;
    bool keyOnly = false;
    /// For the composer: empty padding has a leaf, and a missing member gets no default value.
    bool editable = false;
};

} // namespace reprowire::rtps::cdr
