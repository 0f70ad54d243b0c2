#pragma once

#include "core/compose/scenario.h"
#include "core/index/loaded_definitions.h"

namespace reprowire::compose {

/// These functions compose messages for the methods and events that the loaded definitions describe.

/// The message types that an operation uses. The most usual type is first.
std::vector<someip::MessageType> messageTypesOf(const types::Operation& operation);
/// A scenario with one step, which sends the message to loopback with initial values. If the message has an E2E header,
/// its counter goes up with each sending.
Scenario scenarioFor(const index::LoadedDefinitionsPtr& loadedDefinitions,
                     someip::ServiceDefinitions::OperationMatch entry, someip::MessageType type);
/// The format holds the definitions only if they describe this message, so that a scenario names no files that it does
/// not need.
MessageFormat messageFormatFor(Format format, ByteView message, const index::LoadedDefinitionsPtr& loadedDefinitions);

/// A definition in Reprowire's own format that describes only the first byte of the payload. The user refines it.
std::string firstDescriptionOf(ByteView message);
/// Decodes the payload with the definition in `text`, and returns the fields as an outline. Fails with the first error
/// in the definition.
Result<std::string> readByDescription(const std::string& text, ByteView message);

} // namespace reprowire::compose
