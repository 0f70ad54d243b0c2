#pragma once

#include "core/types/xml.h"

namespace reprowire::types {

/// Gives a number the names, bits and scaling of a COMPU-METHOD, which ARXML and FIBEX write alike. `unit` is a UNIT.
/// Either element may be null. Returns false if the method has a formula that is not linear, which is then left out.
bool applyCompuMethod(const Element& method, const Element& unit, Type& number);
/// The note for a method with such a formula.
Definitions::Remark nonLinearNote(Origin origin, std::string_view method);

} // namespace reprowire::types
