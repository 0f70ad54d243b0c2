#pragma once

#include "core/types/definitions.h"

namespace reprowire::types {

/// These functions give the lines of `reprowire-cli types` and of the Definitions panel. Each comment is an example.
/// "method", "event" or "getter"
std::string_view kindName(Operation::Kind kind);
/// "0x0001 method setMode (uint8 mode) -> (bool done)"
std::string lineOf(const Operation& operation);
/// "key int32 id", or "2: float64 gain?" for an optional member with the id or case label 2
std::string lineOf(const Type& holder, const Member& member);
/// "0x0001 eventgroup all"
std::string eventgroupLine(u16 id, std::string_view name);
/// "climate.fidl:12: skipped Zone: it contains itself"
std::string skippedLine(const Definitions::Remark& remark);
/// "Climate 0x1234 v1.0, UDP 30509"
std::string headingOf(const Service& service);
/// "struct {float32 x, float32 y}"
std::string outlineOf(const Type& type);

} // namespace reprowire::types
