#pragma once

#include "core/index/snapshot.h"
#include "core/wire/cursor.h"

/// The generated fields that rows of every protocol have.
namespace reprowire::index {

extern const wire::GeneratedField malformedField;
extern const wire::GeneratedField responseTimeField;
extern const wire::GeneratedField summaryField;

/// Reports what the capture file and the user say about a row's frame, and whether the row is malformed. The cursor
/// holds the frame's bytes.
void addFrameFields(wire::Cursor& cursor, const Snapshot& snapshot, RowId id);

/// The end of a malformed message's summary. `brokenRule` may be empty.
std::string malformedSuffix(std::string_view brokenRule);

} // namespace reprowire::index
