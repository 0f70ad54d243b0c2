#pragma once

#include "core/util/result.h"

namespace reprowire::cli {

/// Writes to standard output. After one failure every later call fails too, so the output never has a hole.
Result<> print(std::string_view text);
/// Fails if any `print` has failed, on any thread. If the cause is that the reader of a pipe has gone, as in
/// `dump FILE | head`, it ends the program silently instead.
Result<> checkOutput();

/// Writes a line to standard error, after the program's name. If that fails, the line is lost and the program goes on.
void complain(std::string_view text);
void warn(std::string_view text);
/// Replaces the last progress line, if standard error is a terminal. An empty text clears the line.
void showProgress(std::string_view text);

} // namespace reprowire::cli
