#pragma once

#include "core/yaml/item.h"

#include <optional>
#include <span>

namespace reprowire::yaml {

/// Keeps the first mistake in a file, so that reading needs no error handling of its own.
class Mistakes {
public:
    void add(const Item& where, std::string_view text);
    /// Counts the bytes that the file's values stand for, since a short `fill` can stand for many.
    void spend(const Item& where, std::size_t bytes);
    bool any() const { return m_line != 0; }
    int line() const { return m_line; }
    const std::string& text() const { return m_first; }
    template <class T>
    Result<T> orElse(T value) const
    {
        return any() ? failure("line {}: {}", m_line, m_first) : Result<T>(std::move(value));
    }

    /// The text of a scalar; empty for nothing.
    std::string textOf(const Item& item);
    const std::vector<Item>& listOf(const Item& item);
    /// Of a map whose keys the user chooses.
    std::span<const Item> entriesOf(const Item* map);
    /// Gives the text to `parse`, which returns a `Result`.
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
    std::size_t m_spent = 0;
};

Result<bool> parseSwitch(std::string_view text);
Result<std::size_t> parseChoice(std::string_view text, const std::vector<std::string_view>& words);

/// Reads the words as the values of an enumeration, in order.
template <class Enumeration>
auto oneOf(const std::vector<std::string_view>& words)
{
    return [words](std::string_view text) {
        return parseChoice(text, words).map([](std::size_t index) { return static_cast<Enumeration>(index); });
    };
}

/// Reads a map. Keys match in any letter case. A key that nobody asks for is a mistake.
class Reader {
public:
    /// With no map, every key is absent.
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
    /// Names the first key that is left, and the nearest of those that were asked for.
    void finish(std::string_view hint = {});

private:
    Mistakes& m_mistakes;
    /// Last first, since they are mostly taken in order.
    std::vector<const Item*> m_left;
    std::vector<std::string> m_asked;
};

} // namespace reprowire::yaml
