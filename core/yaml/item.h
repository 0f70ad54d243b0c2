#pragma once

#include "core/util/result.h"

#include <vector>

namespace reprowire::yaml {

/// A YAML value. Every scalar is text, since only its reader knows what it should be.
struct Item {
    enum class Kind : unsigned char { Nothing, Text, List, Map };

    Kind kind = Kind::Nothing;
    std::string text{};
    std::vector<Item> children{};
    /// Its key in a map.
    std::string key{};
    int line = 0;

    static Item of(std::string text) { return {Kind::Text, std::move(text)}; }
    /// These make it a map or a list.
    Item& add(std::string name, Item value);
    Item& add(std::string name, std::string value) { return add(std::move(name), of(std::move(value))); }
    Item& push(Item value);
};

/// Errors start with their line.
Result<Item> parse(std::string_view text);
/// What fits on a line is put on one.
std::string write(const Item& root);
/// All of it on one line, with no line end.
std::string writeLine(const Item& item);

} // namespace reprowire::yaml
