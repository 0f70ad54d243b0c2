#pragma once

#include "core/util/result.h"

#include <vector>

namespace reprowire::yaml {

/// A YAML value. Every scalar is kept as text, because only the code that reads it knows its type.
struct Item {
    enum class Kind : unsigned char { Nothing, Text, List, Map };

    Kind kind = Kind::Nothing;
    std::string text{};
    std::vector<Item> children{};
    /// The item's key, if its parent is a map.
    std::string key{};
    int line = 0;

    static Item of(std::string text) { return {Kind::Text, std::move(text)}; }
    /// `add` makes this item a map, and `push` makes it a list.
    Item& add(std::string name, Item value);
    Item& add(std::string name, std::string value) { return add(std::move(name), of(std::move(value))); }
    Item& push(Item value);
};

/// Parses one document. An error message starts with the line number.
Result<Item> parse(std::string_view text);
/// A map or a list that fits on one line is written on one line.
std::string write(const Item& root);
/// Writes the whole item on one line, with no line end.
std::string writeLine(const Item& item);

} // namespace reprowire::yaml
