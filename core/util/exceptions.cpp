#include "core/util/exceptions.h"

#include "core/platform/process.h"

#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>
#include <system_error>

namespace reprowire {
namespace {

std::string rethrowAndDescribe()
{
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return phrase("there is not enough memory");
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::resource_unavailable_try_again)
            return phrase(
                "a thread cannot be started, because there is not enough memory or there are too many threads");
        return error.what();
    } catch (const std::runtime_error& error) {
        return error.what();
    } catch (const std::exception& error) {
        return phrase("an internal error occurred: {}", std::string_view(error.what()));
    } catch (...) {
        return phrase("an internal error occurred");
    }
}

} // namespace

std::string currentExceptionText() noexcept
{
    try {
        return rethrowAndDescribe();
    } catch (...) {
        // This text is short enough for a string to hold it without allocating.
        return "out of memory";
    }
}

void throwIfCancelled(const std::atomic<bool>& cancelled)
{
    if (cancelled.load(std::memory_order_relaxed))
        throw std::runtime_error(phrase("the work was cancelled"));
}

void exitOnUncaughtException(const char* program, int status)
{
    static const char* const programName = program;
    static const int exitStatus = status;
    std::set_terminate([] {
        if (!std::current_exception())
            std::abort();
        const std::string cause = currentExceptionText();
        for (const char* part : {programName, ": ", cause.c_str(), "\n"})
            platform::write(platform::StandardStream::Error, part);
        std::_Exit(exitStatus);
    });
}

} // namespace reprowire
