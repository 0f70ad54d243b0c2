#pragma once

#include <fmt/core.h>

#include <string>

/// The texts of `core` are English in the source. They are looked up in Qt's translators, which only the window
/// installs. `resources/translations/update.py` extracts the literal that each of these functions is called with.
namespace reprowire {

/// Turns translation on. It is off at first, because the lookups would slow down the command line's listings.
void startTranslating();

/// Marks a text in a table for extraction. Whoever shows the text passes it to `translated`.
constexpr const char* translatable(const char* english)
{
    return english;
}

/// The text in the user's language. The result is valid for as long as the argument is.
std::string_view translated(std::string_view english, const char* context = "core");
inline const char* translated(const char* english)
{
    return translated(std::string_view(english)).data();
}

std::string phraseOf(fmt::string_view english, fmt::format_args arguments);

/// `fmt::format` in the user's language. A translation may reorder its arguments, and leave some out.
template <class... Arguments>
std::string phrase(fmt::format_string<Arguments...> english, Arguments&&... arguments)
{
    return phraseOf(english, fmt::make_format_args(arguments...));
}

} // namespace reprowire
