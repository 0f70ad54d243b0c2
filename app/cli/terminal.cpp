#include "app/cli/terminal.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace reprowire::cli {
namespace {

std::atomic<bool> interruption = false;
std::atomic<bool> progressShown = false;

} // namespace

Result<> print(std::string_view text)
{
    showProgress({});
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        return failure("cannot write the output: {}", std::generic_category().message(errno));
    return {};
}

void complain(std::string_view text)
{
    showProgress({});
    fmt::print(stderr, "reprowire-cli: {}\n", text);
}

void warn(std::string_view text)
{
    complain(fmt::format("warning: {}", text));
}

void showProgress(std::string_view text)
{
    if ((progressShown || !text.empty()) && isatty(STDERR_FILENO))
        fmt::print(stderr, "\r\033[K{}", text);
    progressShown = !text.empty();
}

void catchInterrupts()
{
    struct sigaction action {};
    action.sa_handler = [](int) { interrupt(); };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

void interrupt()
{
    interruption = true;
}

bool interrupted()
{
    return interruption;
}

} // namespace reprowire::cli
