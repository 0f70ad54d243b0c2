#pragma once

#include "core/index/rtps_protocol.h"
#include "core/index/someip_protocol.h"
#include "core/report/output.h"
#include "core/session/listing.h"

namespace reprowire::session {

using index::messageJson;
using index::sampleJson;
using index::valueOf;

enum class ValueFormat : u8 { Csv, Json };

/// JSON has the rows that have values. CSV has a line for the first copy of each sample, and a column for each member,
/// with an array as JSON in one cell. Unless `writers` is empty, CSV leaves out the DDS samples of other writers.
/// Returns the number of lines with values.
Result<u64> writeValues(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format,
                        const report::Output& output, CancelToken& token, const std::set<rtps::Guid>& writers = {});

} // namespace reprowire::session
