#pragma once

#include "core/types/definitions.h"

namespace reprowire::types {

/// "method", "event", "getter"
std::string_view kindName(Operation::Kind kind);
/// "(uint8 mode) -> (bool done)"
std::string signatureOf(const Operation& operation);
/// "Climate 0x1234 v1.0, UDP 30509"
std::string headingOf(const Service& service);
/// "struct {float32 x, float32 y}"
std::string outlineOf(const Type& type);

} // namespace reprowire::types
