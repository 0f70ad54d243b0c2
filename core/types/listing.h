#pragma once

#include "core/types/definitions.h"

namespace reprowire::types {

/// "method", "event", "getter"
std::string_view kindName(Operation::Kind kind);
/// "0x0001 method setMode (uint8 mode) -> (bool done)"
std::string lineOf(const Operation& operation);
/// "key int32 id", or with its id or case labels: "2: float64 gain?"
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
