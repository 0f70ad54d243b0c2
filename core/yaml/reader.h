#pragma once

#include "core/yaml/item.h"

#include <optional>

namespace reprowire::yaml {

/// Keeps the first mistake in a file, so that reading needs no error handling of its own.
class Mistakes {
public:
    void add(const Item& where, std::string_view text);
    bool any() const { return !m_first.empty(); }
    template <class T>
    Result<T> orElse(T value) const
    {
        return any() ? tl::make_unexpected(m_first) : Result<T>(std::move(value));
    }

    /// The text of a scalar; empty for nothing.
    std::string textOf(const Item& item);
    const std::vector<Item>& listOf(const Item& item);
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
};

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
    void finish();

private:
    Mistakes& m_mistakes;
    /// Last first, since they are mostly taken in order.
    std::vector<const Item*> m_left;
    std::vector<std::string> m_asked;
};

} // namespace reprowire::yaml
