#pragma once

#include "core/compose/scenario.h"

namespace reprowire::compose {

/// All the SOME/IP-TP segments or DATA_FRAG messages of a draft, in order.
Result<std::vector<Bytes>> splitMessage(const Draft& draft, u32 size);

} // namespace reprowire::compose
