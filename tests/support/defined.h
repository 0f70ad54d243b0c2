#pragma once

#include "core/index/loaded_definitions.h"
#include "tests/support/analysed.h"

namespace reprowire::test {

/// A definition in our own format with one event, 0x8001 of service 0x1234. `keys` are added to that event.
std::string eventWith(const std::string& keys, const std::string& types = {});
/// Saves the text as a file, and loads that file.
index::LoadedDefinitionsPtr loadedDefinitionsOf(const std::string& text, const QString& name = "types.yaml");
session::Options optionsWith(const index::LoadedDefinitionsPtr& loadedDefinitions);
/// A notification of the event that `eventWith` defines.
Bytes notification(ByteView payload);

/// A capture of notifications of that event, decoded with the given definitions.
struct Typed : Analysed {
    Typed(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::vector<Bytes>& payloads);

    /// The payload's value as JSON, or "null" if the payload does not fit its definition.
    std::string value(index::RowId row = 0) const;
};

} // namespace reprowire::test
