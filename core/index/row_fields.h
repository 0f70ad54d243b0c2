#pragma once

#include "core/index/snapshot.h"
#include "core/wire/cursor.h"

/// The generated fields that rows of every protocol have.
namespace reprowire::index {

extern const wire::GeneratedField malformedField;
extern const wire::GeneratedField responseTimeField;
extern const wire::GeneratedField summaryField;

/// Gives a field that each row has once, and that the store knows without the bytes of the frame. `origin` is that of
/// the snapshot.
using StoredNumber = u64 (*)(const Snapshot& snapshot, RowId id, Nanoseconds origin);
/// Null for any other field.
StoredNumber storedNumberOf(const wire::Field& field);

/// Reports what the capture file and the user say about a row's frame, and whether the row is malformed. The cursor
/// holds the frame's bytes.
void addFrameFields(wire::Cursor& cursor, const Snapshot& snapshot, RowId id);

/// The end of a malformed message's summary. `brokenRule` may be empty.
std::string malformedSuffix(std::string_view brokenRule);

} // namespace reprowire::index
