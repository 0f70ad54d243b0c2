#pragma once

#include "core/compose/scenario.h"

#include <functional>

namespace reprowire::compose {

/// The largest payload of a SOME/IP-TP segment that fits in one Ethernet frame.
constexpr u32 usualSegment = 1392;

/// All the SOME/IP-TP segments or DATA_FRAG messages of a draft, in order.
Result<std::vector<Bytes>> splitMessage(const Draft& draft, u32 size);

/// Encodes the tree once for each piece of `whole`, with the piece in `carrier`. Before each encoding,
/// `prepare(offset, isLast)` sets the fields that describe the piece.
Result<std::vector<Bytes>> encodePieces(wire::Node& tree, wire::Node& carrier, const Bytes& whole, std::size_t size,
                                        const std::function<void(std::size_t offset, bool isLast)>& prepare);

} // namespace reprowire::compose
