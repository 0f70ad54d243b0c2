#pragma once

#include "core/types/type.h"

namespace reprowire::types {

/// IDL that declares the types and every type that they use. Inherited members are written as members of the derived
/// struct.
std::string idlText(const std::vector<const Type*>& types);

} // namespace reprowire::types
