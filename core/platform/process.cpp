#include "core/platform/process.h"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <initializer_list>
#include <tuple>

namespace reprowire::platform {
namespace {

std::atomic<bool> interruptRequested = false;

void setSignalHandler(std::initializer_list<int> signals, void (*handler)(int), unsigned flags = 0)
{
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(flags | SA_RESTART);
    for (const int number : signals)
        sigaction(number, &action, nullptr);
}

} // namespace

void prepareProcess()
{
    // `open` takes the lowest free descriptor. Each placeholder is opened in the wrong direction, so that the stream
    // still fails like a closed one. The outputs get a folder, so that /dev/stdout cannot be written either.
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) < 0)
            std::ignore = descriptor == STDIN_FILENO ? open("/dev/null", O_WRONLY) : open("/", O_RDONLY);
    }
    // An empty handler, unlike SIG_IGN, is not inherited by the programs that this one starts.
    setSignalHandler({SIGXFSZ, SIGPIPE}, [](int /*signal*/) {});
    // Each change of the address space makes the other threads wait, so the heap grows in large steps.
    constexpr int heapStep = 4 << 20;
    mallopt(M_TOP_PAD, heapStep);
    mallopt(M_MMAP_THRESHOLD, heapStep);
}

std::error_code write(StandardStream stream, std::string_view text)
{
    return writeAll(static_cast<int>(stream), text);
}

std::error_code writeAll(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count > 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (count == 0) {
            return std::make_error_code(std::errc::no_space_on_device);
        } else if (errno == EAGAIN) {
            // The parent process may have made a shared pipe non-blocking.
            pollfd request{descriptor, POLLOUT, 0};
            poll(&request, 1, -1);
        } else if (errno != EINTR) {
            return {errno, std::generic_category()};
        }
    }
    return {};
}

bool isTerminal(StandardStream stream)
{
    return isatty(static_cast<int>(stream)) != 0;
}

void endByBrokenPipe()
{
    setSignalHandler({SIGPIPE}, SIG_DFL);
    std::raise(SIGPIPE);
}

void catchInterrupts()
{
    setSignalHandler(
        {SIGINT, SIGTERM}, [](int /*signal*/) { interrupt(); }, SA_RESETHAND);
}

void ignoreInterrupts()
{
    setSignalHandler({SIGINT, SIGTERM}, SIG_IGN);
}

void interrupt()
{
    interruptRequested = true;
}

bool wasInterrupted()
{
    return interruptRequested;
}

} // namespace reprowire::platform
