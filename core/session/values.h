#pragma once

#include "core/session/listing.h"
#include "core/someip/message.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::session {

/// The values of a SOME/IP row's payload as an object keyed by argument name; null if its type is unknown or does not
/// fit.
nlohmann::ordered_json valueOf(index::RowReader& reader, index::RowId id);

/// The same for a DDS sample or key.
nlohmann::ordered_json valueOf(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload);

/// The keys that `dump --json` and the peers' commands give a sample and a SOME/IP message.
nlohmann::ordered_json sampleJson(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload,
                                  const rtps::DiscoveryDatabase::Endpoint* writer);
nlohmann::ordered_json messageJson(const someip::Message& message);

enum class ValueFormat : u8 { Csv, Json };

/// The rows that have values. CSV has a line for each payload and a column for each member, with an array as JSON in
/// one cell.
std::string valuesText(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format, CancelToken& token);

} // namespace reprowire::session
