#pragma once

#include "core/wire/tree.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::wire {

/// Converts the group of a payload's values to JSON. Returns null if the payload does not fit its definition.
nlohmann::ordered_json jsonOf(const Node& values);

} // namespace reprowire::wire
