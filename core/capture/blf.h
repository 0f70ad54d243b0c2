#pragma once

#include "core/capture/input.h"

namespace reprowire::capture {

/// Whether a file that starts with these bytes is in Vector's Binary Logging Format.
bool isBlf(ByteView head);

/// Turns the Ethernet frames of a BLF file into pcapng, with an interface for each channel, and passes anything else
/// through.
std::unique_ptr<Input> convertBlf(std::unique_ptr<Input> input);

} // namespace reprowire::capture
