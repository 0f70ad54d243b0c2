#pragma once

#include "core/wire/result.h"
#include "core/wire/tree.h"

namespace reprowire::wire {

/// In a freshly decoded tree, pins each derived field whose wire value is not the computed one. Encoding then gives
/// back the input, valid or not.
void pinDeviations(Node& root);

/// Writes the leaves in order, after bringing offsets, sizes and automatic values up to date. Fails if an automatic
/// value overflows its field.
Result<Bytes> encode(Node& root);

} // namespace reprowire::wire
