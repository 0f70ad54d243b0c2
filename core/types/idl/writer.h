#pragma once

#include "core/types/type.h"

namespace reprowire::types {

/// IDL that declares the types and all that they need. Inherited members are written as a struct's own.
std::string idlText(const std::vector<const Type*>& types);

} // namespace reprowire::types
