#pragma once

#include "core/rtps/cdr/layout.h"

namespace reprowire::rtps::cdr {

/// The fields that CDR puts around values.

/// Gives a member the descriptors of its headers, which start with its own id.
void addHeaders(Part& member, bool mustBeUnderstood);

/// Up to a multiple of 2, 4 or 8. Before the elements of a list, there is none if it is empty.
const wire::Octets& paddingTo(std::size_t alignment, bool beforeElements = false);

extern const wire::U32 dHeader;
extern const wire::U32 elementCount;
extern const wire::U32 byteCount;
/// Of a wide string, in characters of two bytes and of four.
extern const std::array<wire::U32, 2> characterCounts;
/// For an absent member, and for a present one.
extern const std::array<wire::U8, 2> presenceFlags;

/// The three parts of an EMHEADER or an extended parameter's id.
extern const wire::Bits& mustUnderstand;
extern const wire::Bits& lengthCode;
extern const wire::Bits& memberId;
extern const wire::Field& anyEmHeader;
extern const wire::U32 nextInt;
/// A length code from this on says that the member's first word gives its size.
constexpr u32 separateLength = 4;

extern const wire::Bits& parameterMustUnderstand;
extern const wire::Bits& parameterNumber;
extern const wire::Field& anyParameterId;
/// These two are without and with `keepsOrigin`.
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
/// Its value is the index of its first element, and then their count.
extern const wire::GeneratedField foldedElements;

} // namespace reprowire::rtps::cdr
