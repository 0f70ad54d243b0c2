#pragma once

#include "core/index/protocol.h"
#include "core/someip/message.h"

/// Reads SOME/IP rows back.
namespace reprowire::index {

/// The values of a SOME/IP row's payload, as an object with a key for each argument. Null if the payload's type is
/// unknown or does not fit, and for a row of another protocol.
nlohmann::ordered_json valueOf(RowReader& reader, RowId id);
/// The header and the payload, as `dump --json` and the peers' commands print them.
nlohmann::ordered_json messageJson(const someip::Message& message);

} // namespace reprowire::index
