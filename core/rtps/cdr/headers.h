#pragma once

#include "core/rtps/cdr/layout.h"

namespace reprowire::rtps::cdr {

/// The fields that CDR puts around values.

/// Makes the descriptors of a member's headers. Their initial values contain the member's id.
void addHeaders(wire::FieldPool& fields, CdrPart& member, bool mustBeUnderstood);

/// The padding up to a multiple of 2, 4 or 8. An empty list has no padding before its elements.
const wire::Octets& paddingTo(std::size_t alignment, bool beforeElements = false);

extern const wire::U32 dHeader;
extern const wire::U32 elementCount;
extern const wire::U32 byteCount;
/// The length of a wide string, in characters of two bytes and in characters of four bytes.
extern const std::array<wire::U32, 2> characterCounts;
/// The flag of an absent optional member, and that of a present one.
extern const std::array<wire::U8, 2> presenceFlags;

/// The three bit fields of an EMHEADER or an extended parameter's id.
extern const wire::Bits& mustUnderstand;
extern const wire::Bits& lengthCode;
extern const wire::Bits& memberId;
extern const wire::Field& anyEmHeader;
extern const wire::U32 nextInt;
/// With this length code, a NEXTINT gives the member's size. With a higher one, the member's own first word does.
constexpr u32 separateLength = 4;

extern const wire::Bits& parameterMustUnderstand;
extern const wire::Bits& parameterNumber;
extern const wire::Field& anyParameterId;
/// In both arrays, the second descriptor is for the quirk `keepsOrigin`.
extern const std::array<wire::U16, 2> parameterLengths;
extern const std::array<wire::U32, 2> longLengths;
extern const wire::U16 extensionLength;
extern const wire::Field& anyLongId;

extern const wire::Group listEnd;
extern const wire::U16 listEndId;
constexpr u16 extendedParameter = 0x3F01;
constexpr u16 lastParameter = 0x3F02;
constexpr u16 ignoredParameter = 0x3F03;

extern const wire::Group unknownMember;
extern const wire::Octets unknownData;
/// The high 32 bits of its value are the index of the first folded element, and the low 32 bits are their count.
extern const wire::GeneratedField foldedElements;

} // namespace reprowire::rtps::cdr
