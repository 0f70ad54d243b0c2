#pragma once

#include <string>
#include <string_view>

namespace reprowire {

/// Quotes a text as one word of a POSIX shell.
inline std::string shellQuoted(std::string_view text)
{
    std::string word = "'";
    for (const char letter : text)
        word += letter == '\'' ? std::string_view(R"('\'')") : std::string_view(&letter, 1);
    return word + '\'';
}

} // namespace reprowire
