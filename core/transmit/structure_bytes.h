#pragma once

#include "core/util/bytes.h"

#include <algorithm>

/// Our helper programs come from the same build as the run, so structures pass between them as they lie in memory.
namespace reprowire::transmit {

template <class Structure>
ByteView bytesOf(const Structure& structure)
{
    return {reinterpret_cast<const u8*>(&structure), sizeof structure};
}

/// Missing bytes keep their initial values.
template <class Structure>
Structure structureIn(ByteView bytes)
{
    Structure structure{};
    std::ranges::copy(clip(bytes, 0, sizeof structure), reinterpret_cast<u8*>(&structure));
    return structure;
}

} // namespace reprowire::transmit
