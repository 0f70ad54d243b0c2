#pragma once

#include "core/util/result.h"

#include <atomic>
#include <type_traits>

/// Expected failures are `Result`s. An exception is a failure that almost any statement can have, such as a lack of
/// memory. Every thread catches exceptions at its top, and hands them to its owner as a `Result`.
namespace reprowire {

/// Describes the exception that is being handled, in words for the user.
std::string currentExceptionText() noexcept;

/// Ends cancelled work whose loops lie too deep to return from each of them.
void throwIfCancelled(const std::atomic<bool>& cancelled);

/// `Result<T>`, or `T` itself if that is already a `Result`.
template <class T>
struct AsResult {
    using Type = Result<T>;
};
template <class T>
struct AsResult<Result<T>> {
    using Type = Result<T>;
};

/// Calls `work`, and turns an exception into a failure.
template <class Work>
typename AsResult<std::invoke_result_t<Work>>::Type catchExceptions(Work&& work)
{
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (...) {
        return tl::make_unexpected(currentExceptionText());
    }
}

/// The last resort, for an exception that cannot be caught, such as one in a library's destructor. From now on it is
/// printed after the program's name, and the program ends with `status` instead of aborting.
void exitOnUncaughtException(const char* program, int status);

} // namespace reprowire
