#pragma once

#include "core/rtps/sample_decoder.h"
#include "tests/support/defined.h"

#include "core/compose/draft.h"
#include <random>

namespace reprowire::test {

/// The types of tests/data/idl.
const index::LoadedDefinitionsPtr& recordedTypes();
const rtps::SampleType& typeOf(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& name);

/// A draft of one DATA, read from a scenario. `keys` are added to its payload, and `more` to the DATA itself.
compose::Draft dataOf(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& type,
                      const std::string& keys, const std::string& more = {});
/// The payload includes its encapsulation header.
Bytes payloadOf(const compose::Draft& data);
/// The sample's value as JSON, or "null" if the payload does not fit the type.
std::string sampleValue(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::string& type, ByteView payload,
                        rtps::VendorId sender = 0, bool keyOnly = false);
nlohmann::ordered_json randomValue(const types::Type& type, std::mt19937& random, int depth = 0);

/// Traffic in which a writer of the type "Type" on the topic "T" sends these samples, 0.1 s apart.
Traffic samplesOnTheWire(const std::vector<Bytes>& payloads, const std::string& qos = {});

} // namespace reprowire::test
