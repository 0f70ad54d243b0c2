#pragma once

#include <string_view>
#include <system_error>

/// The standard streams and the signals of this process. The capture helper links this too, so it uses no Qt.
namespace reprowire::platform {

enum class StandardStream : unsigned char { Output = 1, Error = 2 };

/// Every program calls this first. Afterwards a file size limit or a pipe with no reader makes a write fail instead of
/// ending the program, and no file or socket can get the descriptor of a standard stream that was closed. It also
/// sets how the heap grows.
void prepareProcess();

/// Writes without a buffer. It allocates nothing, so it also works when memory has run out.
std::error_code write(StandardStream stream, std::string_view text);
/// Repeats short and interrupted writes until all bytes are written or a write fails.
std::error_code writeAll(int descriptor, std::string_view bytes);
bool isTerminal(StandardStream stream);
/// Ends the program silently by SIGPIPE, as a shell expects of the first command in `dump FILE | head`.
void endByBrokenPipe();

/// From now on the first Ctrl+C or SIGTERM only sets `wasInterrupted`. A second one ends the program.
void catchInterrupts();
void ignoreInterrupts();
/// Has the same effect as a caught Ctrl+C.
void interrupt();
bool wasInterrupted();

} // namespace reprowire::platform
