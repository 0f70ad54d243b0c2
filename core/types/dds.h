#pragma once

#include "core/types/type.h"

namespace reprowire::types {

/// What the sources of DDS types have in common: IDL, ROS 2's files and the wire.

constexpr u32 largestMemberId = 0x0FFFFFFF;

/// Takes IDL's names, such as "unsigned long", "int8" and "wstring". Null for any other.
TypePtr idlBasicType(std::string_view name);
/// A bound of 0 is none.
TypePtr stringOf(bool wide, u32 bound);
Result<TypePtr> sequenceOf(TypePtr element, u32 bound);
/// The outermost dimension comes first.
Result<TypePtr> matrixOf(TypePtr element, const std::vector<u32>& dimensions);
Result<TypePtr> mapOf(TypePtr key, TypePtr value, u32 bound);
/// Only an array keeps the name, since IDL has no other way to put one in a sequence.
TypePtr aliasOf(const TypePtr& type, const std::string& name);
TypePtr referenceTo(std::string name);
/// The bytes of the smallest number that holds so many bits.
u32 holderSize(u32 bits);
/// Makes an enum signed, unless a value needs the top bit, and fits its values to its size.
void settleEnum(Type& type);
/// A case label as a walk reads a discriminator of that type.
u64 labelOf(u64 bits, const Type& discriminator);
/// The first four bytes of the name's MD5, little-endian.
u32 nameHash(std::string_view name);

/// Whether the type holds that reference through lists and aliases alone, so that it has no end to spell.
bool nestsWithoutStruct(const TypePtr& type, const Type& reference);

} // namespace reprowire::types
