#pragma once

#include "core/index/rtps_protocol.h"
#include "core/index/someip_protocol.h"
#include "core/session/listing.h"

namespace reprowire::session {

using index::messageJson;
using index::sampleJson;
using index::valueOf;

enum class ValueFormat : u8 { Csv, Json };

/// The rows that have values. CSV has a line for each payload and a column for each member, with an array as JSON in
/// one cell.
std::string valuesText(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format, CancelToken& token);

} // namespace reprowire::session
