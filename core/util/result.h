#pragma once

#include "core/util/language.h"

#include <tl/expected.hpp>

#include <string>

namespace reprowire {

/// A value, or a sentence for the user that names the cause.
template <class T = void>
using Result = tl::expected<T, std::string>;

template <class... Arguments>
tl::unexpected<std::string> failure(fmt::format_string<Arguments...> format, Arguments&&... arguments)
{
    return tl::make_unexpected(phrase(format, std::forward<Arguments>(arguments)...));
}

} // namespace reprowire
