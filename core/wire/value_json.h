#pragma once

#include "core/wire/tree.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::wire {

/// The values that a definition has described, from the group that holds them. Null if they do not fit it.
nlohmann::ordered_json jsonOf(const Node& values);

} // namespace reprowire::wire
