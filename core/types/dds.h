#pragma once

#include "core/types/type.h"

namespace reprowire::types {

/// Helpers that all sources of DDS types share: IDL, ROS 2 files, and type objects from the wire.

constexpr u32 largestMemberId = 0x0FFFFFFF;

/// The type for an IDL name such as "unsigned long", "int8" or "wstring". Null for any other name.
TypePtr idlBasicType(std::string_view name);
/// Here and below, a bound of 0 means unbounded.
TypePtr stringOf(bool wide, u32 bound);
Result<TypePtr> sequenceOf(TypePtr element, u32 bound);
/// An array with several dimensions. The outermost dimension comes first.
Result<TypePtr> matrixOf(TypePtr element, const std::vector<u32>& dimensions);
Result<TypePtr> mapOf(TypePtr key, TypePtr value, u32 bound);
/// Only an array keeps the name of its typedef, because IDL needs that name to declare a sequence of arrays.
TypePtr aliasOf(const TypePtr& type, const std::string& name);
TypePtr referenceTo(std::string name);
/// The size in bytes of the smallest integer that holds this many bits.
u32 holderSize(u32 bits);
/// Makes an enum signed, unless one of its values needs the top bit. Then converts the values to that size and sign.
void settleEnum(Type& type);
/// Converts a case label to the bits that a walk reads for a discriminator of this type.
u64 labelOf(u64 bits, const Type& discriminator);
/// The first four bytes of the name's MD5 hash, read as a little-endian number.
u32 nameHash(std::string_view name);

/// Whether the type contains the reference with only arrays, sequences, maps and aliases in between. The name of such a
/// type could never be written out.
bool nestsWithoutStruct(const TypePtr& type, const Type& reference);

} // namespace reprowire::types
