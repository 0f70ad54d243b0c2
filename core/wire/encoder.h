#pragma once

#include "core/wire/tree.h"

namespace reprowire::wire {

/// In a tree that is freshly decoded from `bytes`, pins each derived field whose wire value is not the computed one.
/// Encoding then gives back the input, valid or not.
void pinDeviations(Node& root, ByteView bytes);

/// Writes the leaves in order, after bringing offsets, sizes and automatic values up to date. Fails if an automatic
/// value overflows its field; `out` then has its lower bits.
Result<> encode(Node& root, Bytes& out);
/// Writes the leaves without computing any automatic value.
void appendBytes(const Node& node, Bytes& out);

} // namespace reprowire::wire
