#pragma once

#include "core/types/type.h"

namespace reprowire::types {

/// What to call the two types in a sentence.
struct Sides {
    std::string_view left = "one";
    std::string_view right = "the other";
};

/// The first difference between two DDS types, but for their names; empty if there is none. For example: "the member
/// pose.x is float64 in one and string in the other".
std::string differenceOf(const Type& left, const Type& right, Sides sides = {});

/// How a member is named of which only the hash of its name is known.
std::string hashedMemberName(u32 hash);

} // namespace reprowire::types
