#pragma once

#include "core/index/loaded_definitions.h"
#include "tests/support/analysed.h"

namespace reprowire::test {

/// Our own format, with one event, 0x8001 of service 0x1234, that has these keys.
std::string eventWith(const std::string& keys, const std::string& types = {});
/// Saves the text as a file, and loads that.
index::LoadedDefinitionsPtr loadedDefinitionsOf(const std::string& text, const QString& name = "types.yaml");
session::Options optionsWith(const index::LoadedDefinitionsPtr& loadedDefinitions);
/// Of that event.
Bytes notification(ByteView payload);

/// Notifications of that event, read with a catalog.
struct Typed : Analysed {
    Typed(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::vector<Bytes>& payloads);

    /// JSON; "null" if the payload does not fit.
    std::string value(index::RowId row = 0) const;
};

} // namespace reprowire::test
