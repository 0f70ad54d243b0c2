#pragma once

#include "core/compose/scenario.h"

namespace reprowire::compose {

/// What a SOME/IP-TP segment holds in one Ethernet frame.
constexpr u32 usualSegment = 1392;

/// All the SOME/IP-TP segments or DATA_FRAG messages of a draft, in order.
Result<std::vector<Bytes>> splitMessage(const Draft& draft, u32 size);

} // namespace reprowire::compose
