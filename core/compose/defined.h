#pragma once

#include "core/compose/scenario.h"
#include "core/index/loaded_definitions.h"

namespace reprowire::compose {

/// Messages of the methods and events that definitions describe.

/// The types of message that it has, the usual one first.
std::vector<someip::MessageType> messageTypesOf(const types::Operation& operation);
/// One step to loopback, with initial values. An E2E counter counts.
Scenario scenarioFor(const index::LoadedDefinitionsPtr& loadedDefinitions, someip::ServiceDefinitions::Entry entry,
                     someip::MessageType type);
/// With the catalog only if it describes the message, so that a scenario names no files that it does not need.
MessageFormat messageFormatFor(Format format, ByteView message, const index::LoadedDefinitionsPtr& loadedDefinitions);

/// A definition in our own format that reads the payload's first byte, for the user to refine.
std::string firstDescriptionOf(ByteView message);
/// The payload as that text reads it, or the text's first mistake.
Result<std::string> readByDescription(const std::string& text, ByteView message);

} // namespace reprowire::compose
