#pragma once

#include "core/rtps/submessage_walk.h"

/// What RTI Connext adds to user data: batches, the sessions of a multi-channel writer, and compression.
namespace reprowire::rtps::connext {

/// The body stays one leaf of bytes, which is what the composer edits. Its fields and samples are added as generated
/// ones.
void walkDataBatch(Body& body);
void walkDataSession(Body& body);
void walkHeartbeatBatch(Body& body);

bool isCompressed(ByteView payload);
/// The payload with its encapsulation header. Empty unless it is compressed with zlib and intact.
Bytes uncompressed(ByteView payload);

} // namespace reprowire::rtps::connext
