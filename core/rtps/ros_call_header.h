#pragma once

#include "core/rtps/sample_decoder.h"
#include "core/rtps/submessage.h"

namespace reprowire::rtps::ros {

/// Reads the header that rmw_cyclonedds puts before each request and reply. The client's id takes the place of a GUID.
inline std::optional<SampleIdentity> callHeaderOf(const Submessage& data)
{
    constexpr std::size_t idSize = 8;
    const ByteView header = clip(data.payload, encapsulationSize, 2 * idSize);
    if (data.vendor != vendor::cyclone || header.size() < 2 * idSize)
        return std::nullopt;
    const ByteOrder order = data.payload[1] % 2 ? ByteOrder::Little : ByteOrder::Big;
    const SampleIdentity call{{{load<u64>(header.data(), order), 0}, 0}, load<i64>(&header[idSize], order)};
    // A program without ROS may use the same topic names, and then these bytes are its own data.
    return call.number > 0 && call.number <= UINT32_MAX ? std::optional(call) : std::nullopt;
}

} // namespace reprowire::rtps::ros
