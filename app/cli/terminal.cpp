#include "app/cli/terminal.h"

#include "core/platform/process.h"

#include <atomic>
#include <system_error>

namespace reprowire::cli {
namespace {

using platform::StandardStream;

std::atomic<bool> progressShown = false;
std::atomic<std::errc> outputError{};

Result<> outputState()
{
    if (outputError == std::errc())
        return {};
    return failure("cannot write to standard output: {}", std::make_error_code(outputError).message());
}

} // namespace

Result<> print(std::string_view text)
{
    showProgress({});
    if (outputError == std::errc()) {
        if (const std::error_code error = platform::write(StandardStream::Output, text))
            outputError = static_cast<std::errc>(error.value());
    }
    return outputState();
}

Result<> checkOutput()
{
    if (outputError == std::errc::broken_pipe)
        platform::endByBrokenPipe();
    return outputState();
}

void complain(std::string_view text)
{
    showProgress({});
    platform::write(StandardStream::Error, fmt::format("reprowire-cli: {}\n", text));
}

void warn(std::string_view text)
{
    complain(fmt::format("warning: {}", text));
}

void showProgress(std::string_view text)
{
    if ((progressShown || !text.empty()) && platform::isTerminal(StandardStream::Error))
        platform::write(StandardStream::Error, fmt::format("\r\033[K{}", text));
    progressShown = !text.empty();
}

} // namespace reprowire::cli
