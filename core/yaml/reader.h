#pragma once

#include "core/yaml/item.h"

#include <optional>
#include <span>

namespace reprowire::yaml {

/// Keeps the first error found in a file. Reading goes on after an error, so the code that reads needs no error
/// handling of its own.
class Mistakes {
public:
    void add(const Item& where, std::string_view text);
    /// Counts the bytes that the file's values expand to, and adds an error above the limit. A short `fill` can expand
    /// to megabytes.
    void countBytes(const Item& where, std::size_t bytes);
    bool any() const { return m_line != 0; }
    int line() const { return m_line; }
    const std::string& text() const { return m_first; }
    template <class T>
    Result<T> orElse(T value) const
    {
        return any() ? failure("line {}: {}", m_line, m_first) : Result<T>(std::move(value));
    }

    /// These three add an error if the item is of another kind. An item with no value counts as empty.
    std::string textOf(const Item& item);
    const std::vector<Item>& listOf(const Item& item);
    /// The entries of a map whose keys the user chooses, such as the variables of a scenario.
    std::span<const Item> entriesOf(const Item* map);
    /// Passes the item's text to `parse`, which returns a `Result`. If that fails, adds the error and returns nothing.
    template <class Parse>
    auto valueOf(const Item& item, const Parse& parse)
    {
        const auto value = parse(textOf(item));
        if (!value)
            add(item, value.error());
        return value ? std::optional(*value) : std::nullopt;
    }

private:
    std::string m_first;
    int m_line = 0;
    std::size_t m_expandedBytes = 0;
};

Result<bool> parseSwitch(std::string_view text);
Result<std::size_t> parseChoice(std::string_view text, const std::vector<std::string_view>& words);

/// Returns a parser for an enumeration. `words` are the names of its values, in order.
template <class Enumeration>
auto oneOf(const std::vector<std::string_view>& words)
{
    return [words](std::string_view text) {
        return parseChoice(text, words).map([](std::size_t index) { return static_cast<Enumeration>(index); });
    };
}

/// Reads the values of a map by key, in any letter case. `finish` reports a key that the code never asked for.
class Reader {
public:
    /// If `map` is null, every key is absent.
    Reader(const Item* map, Mistakes& mistakes);

    const Item* peek(std::string_view key);
    const Item* take(std::string_view key);
    std::string text(std::string_view key);
    template <class Parse>
    auto value(std::string_view key, const Parse& parse)
    {
        const Item* item = take(key);
        return item ? m_mistakes.valueOf(*item, parse) : std::nullopt;
    }
    /// Reports the first key that was not taken, and suggests the most similar key that was asked for. If no key is
    /// similar, the message ends with `hint`, which is a `translatable` sentence.
    void finish(std::string_view hint = {});

private:
    Mistakes& m_mistakes;
    /// The entries that have not been taken, in reverse order, because most are taken from the top of the map.
    std::vector<const Item*> m_left;
    std::vector<std::string> m_asked;
};

} // namespace reprowire::yaml
