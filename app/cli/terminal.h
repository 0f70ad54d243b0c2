#pragma once

#include "core/util/result.h"

namespace reprowire::cli {

/// To standard output.
Result<> print(std::string_view text);
/// To standard error, after the program's name.
void complain(std::string_view text);
void warn(std::string_view text);
/// Replaces the last progress line, if standard error is a terminal. Empty text clears it.
void showProgress(std::string_view text);

/// From now on the first Ctrl+C or SIGTERM only asks for an orderly end.
void catchInterrupts();
/// As if there had been one.
void interrupt();
bool interrupted();

} // namespace reprowire::cli
