#pragma once

#include "core/rtps/sample_decoder.h"
#include "tests/support/defined.h"

#include "core/compose/draft.h"
#include <random>

namespace reprowire::test {

/// The types of tests/data/idl.
const index::LoadedDefinitionsPtr& recordedTypes();
const rtps::SampleType& typeOf(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& name);

/// One DATA from a scenario. `keys` are those of its payload, after the type; `more` those of the DATA.
compose::Draft dataOf(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& type,
                      const std::string& keys, const std::string& more = {});
/// With its encapsulation header.
Bytes payloadOf(const compose::Draft& data);
/// JSON; "null" if it does not fit.
std::string sampleValue(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& type, ByteView payload,
                        rtps::VendorId sender = 0, bool keyOnly = false);
nlohmann::ordered_json randomValue(const types::Type& type, std::mt19937& random, int depth = 0);

/// A writer of the type "Type" on the topic T, with these samples a tenth of a second apart.
Traffic samplesOnTheWire(const std::vector<Bytes>& payloads, const std::string& qos = {});

} // namespace reprowire::test
