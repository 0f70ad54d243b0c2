#pragma once

#include "core/types/type.h"

namespace reprowire::types {

/// What the description of a difference calls the two types. Both names are already translated.
struct Sides {
    std::string_view left = translated("the first type");
    std::string_view right = translated("the second type");
};

/// Describes the first difference between two DDS types, apart from the names of the types. Empty if there is none. An
/// example is "the member pose.x is float64 in the first type and string in the second type".
std::string differenceOf(const Type& left, const Type& right, Sides sides = {});

/// The name that stands in for a member when only the hash of its real name is known.
std::string hashedMemberName(u32 hash);

} // namespace reprowire::types
