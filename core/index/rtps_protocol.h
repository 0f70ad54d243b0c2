#pragma once

#include "core/index/protocol.h"

/// Reads RTPS rows back.
namespace reprowire::index {

/// Visits each DATA of the row, and each DATA_FRAG that completes a sample, with the whole payload. A row of another
/// protocol has none.
void forEachSample(RowReader& reader, RowId id,
                   const std::function<void(const rtps::Submessage&, ByteView payload)>& visit);

using TimedSampleVisitor =
    std::function<void(const rtps::Submessage&, ByteView payload, std::optional<Nanoseconds> sourceTime)>;
/// The same, with the source timestamp.
void forEachTimedSample(RowReader& reader, RowId id, const TimedSampleVisitor& visit);

/// The values of a DDS sample or key, as an object with a key for each member. Null if the type is unknown or does not
/// fit the payload.
nlohmann::ordered_json valueOf(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload);
/// A sample as `dump --json` and `echo` print it.
nlohmann::ordered_json sampleJson(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload,
                                  const rtps::DiscoveryDatabase::DiscoveredEndpoint* writer);

} // namespace reprowire::index
