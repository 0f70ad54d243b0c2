#pragma once

#include "core/wire/tree.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::wire {

/// Converts the group of a payload's values to JSON. Returns null if the payload does not fit its definition.
nlohmann::ordered_json jsonOf(const Node& values);
/// The members that have a physical value, as in {"wheel.speed": {"value": 42.5, "unit": "km/h"}}. Null if there are
/// none.
nlohmann::ordered_json physicalJsonOf(const Node& values);

} // namespace reprowire::wire
