#pragma once

#include "core/session/listing.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::session {

/// The values of a row's payload as an object keyed by argument name; null if its type is unknown or does not fit.
nlohmann::ordered_json valueOf(index::RowReader& reader, index::RowId id);

enum class ValueFormat : u8 { Csv, Json };

/// The rows that have values. CSV has a column for each member, with an array as JSON in one cell.
std::string valuesText(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format, Control& control);

} // namespace reprowire::session
