#pragma once

#include "core/index/snapshot.h"
#include "core/wire/cursor.h"

namespace reprowire::index {

/// Reports what the capture file and the user say about a row's frame. The cursor is over the frame's bytes.
void noteFrame(wire::Cursor& cursor, const Snapshot& snapshot, RowId id);

} // namespace reprowire::index
